#include "ui/lessons/lesson_sliders.h"

#include "core/model/defaults.h"
#include "core/model/load_scaling.h"
#include "core/playback/replay.h"
#include "ui/picture/captions.h"
#include "ui/picture/force_arrows.h"

namespace sway {
namespace {

/// What a slider shows.
struct Reading {
    double value = 0;
    std::string unit;
    double usualEnd = 0;  ///< Without it, the slider ends well past the first value that it shows.
};

struct SliderKind {
    const char* label;
    Range range;
    /// It is empty if the slider does not apply. The scene's loads are written out.
    std::optional<Reading> (*read)(const Setup& setup, Scene& scene);
    void (*write)(Scene& scene, double value);
};

/// The number that `find` gives for the first load that is switched on and has one, or null.
template <double* (*find)(Load&)>
double* numberIn(Scene& scene) {
    scene.loads = scene.loads ? std::move(scene.loads) : loadsOf(scene);
    for (Load& load : scene.loads.value()) {
        if (double* number = load.enabled ? find(load) : nullptr) {
            return number;
        }
    }
    return nullptr;
}

template <class Kind>
double* speedOf(Load& load) {
    auto* kind = std::get_if<Kind>(&load.kind);
    return kind != nullptr ? &kind->speed : nullptr;
}

double* directionOf(Load& load) {
    return load.windDirection();
}

double* frequencyOf(Load& load) {
    if (auto* walker = std::get_if<MovingLoad>(&load.kind); walker != nullptr && walker->footfall) {
        return &*walker->footfall;
    }
    return load.signal.type == Signal::Type::Sine ? &load.signal.frequency : nullptr;
}

/// A slider for a number of a load. Without a quantity, it is an angle.
template <double* (*find)(Load&), Quantity... quantity>
SliderKind ofLoad(const char* label, const Range& range) {
    return {label, range,
            [](const Setup&, Scene& scene) -> std::optional<Reading> {
                const double* number = numberIn<find>(scene);
                if (number == nullptr) {
                    return std::nullopt;
                }
                if constexpr (sizeof...(quantity) == 0) {
                    return Reading{*number, "°", 360};
                } else {
                    return Reading{*number, unitLabel(scene, quantity...)};
                }
            },
            [](Scene& scene, double value) {
                if (double* number = numberIn<find>(scene)) {
                    *number = value;
                }
            }};
}

/// The unit follows the scene alone, so that it stays while the slider moves.
ShownUnit unitOfLoad(const Scene& scene) {
    return unitFor(scene, {.units = scene.view.units}, Quantity::Force, 1e3);
}

/// They are in the order of sliderNames().
const std::vector<SliderKind>& sliderKinds() {
    static const std::vector<SliderKind> kinds{
        ofLoad<speedOf<WindLoad>, Quantity::Speed>("Wind", nonNegativeRange),
        ofLoad<directionOf>("Toward", {}),
        {"Basis size",
         {1, BasisSettings::largestSize, true},
         [](const Setup& setup, Scene&) -> std::optional<Reading> {
             const CoupledModel& model = *setup.dynamics.model;
             const auto end = static_cast<double>(std::min<Index>(instantBasisSize, model.system->size()));
             return model.basis->isIdentity()
                        ? std::nullopt
                        : std::optional(Reading{static_cast<double>(model.ownSize()), "", end});
         },
         [](Scene& scene, double size) { scene.basis.size = static_cast<int>(size); }},
        {"Damping",
         {0, 100},
         [](const Setup& setup, Scene& scene) -> std::optional<Reading> {
             return Reading{
                 100 * scene.damping.ratio.value_or(setup.dynamics.model->rayleigh.ratioAt(1 / setup.period)),
                 "%", 30};
         },
         [](Scene& scene, double percent) { scene.damping = {.ratio = percent / 100}; }},
        ofLoad<frequencyOf, Quantity::Frequency>("Frequency", positiveRange),
        {"Load", positiveRange,
         [](const Setup&, Scene& scene) -> std::optional<Reading> {
             const double largest = largestPointLoad(loadsOf(scene));
             const ShownUnit unit = unitOfLoad(scene);
             return largest > 0 ? std::optional(Reading{unit.factor * largest, unit.symbol}) : std::nullopt;
         },
         [](Scene& scene, double value) {
             if (const double largest = largestPointLoad(loadsOf(scene)); largest > 0) {
                 scene.loads = scaledLoads(loadsOf(scene), value / unitOfLoad(scene).factor / largest);
             }
         }},
        ofLoad<speedOf<MovingLoad>, Quantity::Speed>("Speed", positiveRange),
        {"Time step", positiveRange,
         [](const Setup& setup, Scene& scene) -> std::optional<Reading> {
             return Reading{setup.dynamics.step, unitLabel(scene, Quantity::Time),
                            roundUpNicely(0.35 * setup.period)};
         },
         [](Scene& scene, double step) { scene.time.step = step; }}};
    return kinds;
}

}  // namespace

LessonSliders::LessonSliders(Session& session)
    : Panel(session), ends_(sliderKinds().size()), meter_(new ErrorMeter) {
    for (std::size_t index = 0; index < sliderKinds().size(); ++index) {
        const SliderKind& kind = sliderKinds()[index];
        const auto write = [this, index, &kind](double value) {
            // The slider's first tick is zero, which some numbers must not be.
            const double valid = value < kind.range.least ? ends_[index] / 200 : value;
            edit(QString(kind.label).toLower(), [&](Scene& scene) { kind.write(scene, valid); }, true);
        };
        fields_.push_back(addRow(
            {kind.label}, new SliderField(qFormatted("lesson_{}", sliderNames()[index]), kind.range, write)));
    }
    addRow({"Force error"}, named("lessonMeter", meter_));
    onFrames(100, [this] { meter_->follow(playback(), /*prefersTrueError=*/true); });
    connect(&session, &Session::modelOpened, this, [this] { std::ranges::fill(ends_, 0); });
}

void LessonSliders::setNames(std::vector<std::string> names) {
    names_ = std::move(names);
    if (scene().model) {
        refresh();
    }
}

void LessonSliders::refresh() {
    const std::shared_ptr<const Setup>& setup = analyses().setup();
    Scene shown = names_.empty() ? Scene{} : analyses().sceneInForce();
    bool hasAny = false;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        const std::string& name = sliderNames()[index];
        const std::optional<Reading> reading = setup && std::ranges::count(names_, name) > 0
                                                   ? sliderKinds()[index].read(*setup, shown)
                                                   : std::nullopt;
        form().setRowVisible(fields_[index], reading.has_value());
        if (name == "basis") {
            form().setRowVisible(meter_, reading.has_value());
        }
        if (reading) {
            double& end = ends_[index];
            end = std::max(end, reading->usualEnd);
            end = reading->value > 1.001 * end ? roundUpNicely(2.2 * reading->value) : end;
            fields_[index]->setValue(reading->value, end > 0 ? end : 1);
            fields_[index]->setUnit(QString::fromStdString(reading->unit));
            hasAny = true;
        }
    }
    setVisible(hasAny);
}

}  // namespace sway
