#pragma once

#include <map>

#include "core/analysis/peaks.h"
#include "core/analysis/response.h"
#include "core/playback/live_run.h"

namespace sway {

/// Scales that suit a scene's motion. They are chosen on opening, for another kind of load and on request.
/// They do not follow a slider, so that twice the wind looks like more wind.
struct Fit {
    Peaks peaks;
    double scale = 1;
    double speed = 1;
    std::optional<Peaks> ofColours;  ///< These were found later, when another colour was chosen.
    double windForce = 0;    ///< At this size of the first wind's load, its arrows have their usual length.
    bool isOfPluck = false;  ///< No load moves the structure, so the peaks are those of a usual pluck.
};

Fit fitTo(const Setup& setup, const Progress& progress = {}, const PresentMotion& present = {});
/// The same for peaks other than those of its run.
Fit fitTo(const Setup& setup, const Peaks& peaks);
/// A lower scale, if at this one the snapshot would leave the picture. A run that
/// drifts or blows up is left to do that.
std::optional<double> scaleToKeepInPicture(const Snapshot& snapshot, double scale, const Setup& setup);

/// How a snapshot is shown: the scene's view settings, with the fitted values for those that are unset.
struct Display {
    ResultField colouring = ResultField::Displacement;
    double colourLimit = 1;
    double scale = 1;
    /// A nonlinear result is drawn at its true size, but a mode is still magnified, by this.
    std::optional<double> shapeScale;
    double speed = 1;
    double pace = 1;  ///< The run reaches only this part of the speed.
    bool outline = false;
    bool reactions = false;
    bool values = false;
    std::optional<int> freeBody;
    Diagram diagram = Diagram::None;
    double diagramLimit = 0;  ///< The fitted peak of its force, or 0 if that was only rounding.
    Labels labels = Labels::None;
    bool trail = false;
    ShownCaptions captions;
    DisplayUnits units;
    double windStrength = 1;  ///< the wind's mean force, over that of the fit
    /// The size of each kind of result, which chooses its unit wherever it is shown. None is 0.
    std::map<Quantity, double> sizes;

    bool operator==(const Display&) const = default;
};

/// `setup` may be null while there is none.
Display displayFor(const ViewSettings& view, const Fit& fit, const Setup* setup);

/// Falls back on a field that the snapshot has. The error and a mode take their range from the snapshot.
Display displayOf(const Snapshot& snapshot, Display display);

/// Whether it is a nonlinear result that has moved too far to count as the shape that was drawn.
inline bool hasLostItsShape(const Snapshot& snapshot) {
    return snapshot.law.isLarge &&
           snapshot.largestDisplacement > 0.25 * snapshot.assembly->truss().bounds().size();
}

/// Whether it is a mode or a basis vector, whose size means nothing, and which no load acts on.
inline bool isShape(const Snapshot& snapshot) {
    return !snapshot.title.empty() && snapshot.windFactor == 0 && !snapshot.loads && !snapshot.law.isLarge;
}

/// A force below this share of a frame's other forces is taken for rounding.
constexpr double roundingShare = 1e-6;

/// The name of its force, such as "Bending moment".
const char* labelOf(Diagram diagram);
Quantity quantityOf(Diagram diagram);
/// Says why a model cannot have this diagram, or is empty.
std::string reasonAgainst(Diagram diagram, const Truss& truss, bool isFrame, bool isUnderbraced);

/// Labels are drawn on models of at most this many bars.
constexpr int mostBarsWithLabels = 300;

/// What a picture shows of a wind, whichever kind of load it is.
struct ShownWind {
    double direction = 0;         ///< in degrees, as the scene gives it
    bool isReversed = false;      ///< It pushes the other way.
    double exponent = 1;          ///< of its profile's power law
    std::optional<double> speed;  ///< The classroom wind has none.
    bool isGusty = false;
};

/// The first wind that is switched on.
std::optional<ShownWind> windOf(const Loads& loads);

}  // namespace sway
