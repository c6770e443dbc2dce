#include "ui/export/page/page_motion.h"

#include "core/analysis/statics.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"
#include "ui/export/page/page_model.h"
#include "ui/export/page/page_symbols.h"
#include "ui/export/principal_shapes.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

// A shape is rounded to so many parts of its largest entry. The place of a point needs more, and a colour
// fewer.
constexpr int partsOfShape = 2000;
constexpr int partsOfPlace = 16000;
constexpr int partsOfLevel = 500;

Json wireframeData(const Wireframe& wireframe, PageArrays& arrays) {
    std::vector<int> ends;
    std::vector<int> widths;
    int before = 0;
    for (const Wireframe::Segment& segment : wireframe.segments()) {
        for (const int end : segment.ends) {
            ends.push_back(end - std::exchange(before, end));
        }
        widths.push_back(static_cast<int>(std::lround(10 * segment.width)));
    }
    const auto isOfMember = [](const Wireframe::Segment& segment) { return segment.member >= 0; };
    const PictureSpace& space = wireframe.space();
    return {{"pointCount", wireframe.pointCount()},
            {"points", arrays.addShapes(wireframe.rest(), partsOfPlace, wireframe)},
            {"segments", arrays.add(ends)},
            {"widths", arrays.add(widths)},
            {"memberSegments", std::ranges::count_if(wireframe.segments(), isOfMember)},
            {"opacity", wireframe.opacity()},

            {"balls", transformed(wireframe.balls(),
                                  [](const auto& ball) {
                                      return Json{{"point", ball.point}, {"radius", ball.radius}};
                                  })},
            {"halfExtent", space.halfExtent().coordinates},
            {"modelSize", space.modelSize()},
            {"isPlane", space.isPlane()}};
}

Json probeData(const MotionWriter& writer, const Setup& setup) {
    const Scene& scene = setup.scene;
    if (scene.truss().nodeCount() == 0) {
        return {};
    }
    const int node =
        std::min(scene.view.probedNodes.empty() ? writer.usualNode : scene.view.probedNodes.front(),
                 scene.truss().nodeCount() - 1);
    const int axis = mainAxis(swayOf(*setup.dynamics.model, node));
    const ShownUnit unit = unitFor(scene, writer.display, Quantity::Length, 1);
    return {{"point", node},
            {"along",
             (unit.factor * writer.space.modelSize() * writer.space.direction(unitAxis(axis))).coordinates},
            {"title", formatted("Node {} along {}{}", scene.truss().numberOf(node), "xyz"[axis],
                                unit.symbol.empty() ? "" : " (" + unit.symbol + ")")}};
}

/// All but the source of the motion. `levels` has no rows if the colours show the displacement.
Json motionData(const MotionWriter& writer, const Setup& setup, const Wireframe& wireframe,
                const Matrix& shapes, const Matrix& levels, const ColourLegend& legend) {
    const Display& display = writer.display;
    return {{"wireframe", wireframeData(wireframe, writer.arrays)},
            {"shapes", writer.arrays.addShapes(shapes, partsOfShape, wireframe)},
            {"legend",
             {{"title", legend.title},
              {"unit", legend.subtitle},
              {"ticks", legend.ticks},
              {"isSigned", describe(legend.colouring).isSigned},
              {"levels", levels.rows() > 0 ? writer.arrays.addSeries(levels, partsOfLevel) : Json()},
              {"keepsPeaks", legend.colouring == ResultField::PeakForce},
              {"limit", levels.rows() > 0 ? 1 : display.colourLimit / writer.space.modelSize()}}},
            {"scale", display.scale},
            {"speed", display.speed},
            {"period", setup.period},
            {"timeUnit", unitLabel(setup.scene, Quantity::Time)},
            {"frequencyUnit", unitLabel(setup.scene, Quantity::Frequency)},
            {"subject", ""},
            {"isShape", false},
            {"symbols", PageSymbols(setup, wireframe, display, writer.theme).data(writer.arrays)},
            {"probe", probeData(writer, setup)}};
}

/// The same, coloured by the displacement.
Display byDisplacement(Display display) {
    const auto size = display.sizes.find(Quantity::Length);
    display.colouring = ResultField::Displacement;
    display.colourLimit = size != display.sizes.end() ? roundUpNicely(0.85 * size->second) : 1;
    return display;
}

/// The player finds the peaks itself.
Display withoutPeaks(Display display) {
    display.colouring = display.colouring == ResultField::PeakForce ? ResultField::Force : display.colouring;
    return display;
}

}  // namespace

Json MotionWriter::live(const Setup& setup, Analysis& analysis) const {
    // Only a field that is linear in the coordinates is a sum over the basis.
    if (display.colouring != ResultField::Displacement && !describe(display.colouring).isSigned) {
        return MotionWriter{arrays, space, byDisplacement(display), theme, usualNode}.live(setup, analysis);
    }
    if (bucklingWarning(setup, analysis.progress())) {
        (void)safetyOf(setup, analysis.progress());  // The cautions then have it.
    }
    const auto [model, source] = pageModelOf(setup, analysis, arrays);
    const Wireframe wireframe(setup, space, false);
    Matrix shapes(wireframe.rest().size(), model->size());
    Matrix levels(describe(display.colouring).isOnMembers ? std::ssize(wireframe.segments()) : 0,
                  model->size());
    for (Index j = 0; j < model->size(); ++j) {
        const Snapshot vector =
            makeSnapshot(model->system->assembly, model->toNodes(Vector::Unit(model->size(), j)));
        const Wireframe::Instant instant = wireframe.at(vector, withoutPeaks(display));
        shapes.col(j) = instant.displacements;
        levels.col(j) = instant.levels;
    }
    Json data = motionData(*this, setup, wireframe, shapes, levels, legendFor(setup.scene, display, false));
    data["notes"] = captionsFor(setup, display, {}).cautions;
    data["linearLimit"] = isClassroom(setup.scene) ? Json() : Json(largeDisplacement);
    data["source"] = source;
    return data;
}

Json MotionWriter::recorded(ExportTimeline& timeline, const EventLog& events, const std::string& reason,
                            Warnings& warnings) const {
    const auto [first, setup] = timeline.snapshotAt(0);
    MotionWriter writer = *this;
    Display& shown = writer.display;
    shown = display.colouring == ResultField::Error ? byDisplacement(display) : display;
    shown = shown.colouring == ResultField::PeakForce ? shown : displayOf(first, shown);
    const Wireframe wireframe(*setup, space, mayBreak(*setup, events));

    // A frame is the displacements, then the ghost's, and then the levels at the size of the displacements.
    const Index rows = wireframe.rest().size();
    const Index ghostRows = first.ghost.empty() ? 0 : rows;
    const Index levelRows = describe(shown.colouring).isOnMembers ? std::ssize(wireframe.segments()) : 0;
    const double size = std::max(timeline.fit().peaks.displacement / space.modelSize(), 1e-30);
    MotionRecorder recorder(size);
    const PageSymbols symbols(*setup, wireframe, shown, theme);
    std::vector<Vector> readings;
    bool keepsLoads = true;
    Snapshot last;
    std::vector<std::string> notes = captionsFor(*setup, shown, first).cautions;
    try {
        for (std::int64_t frame = 0; frame < timeline.frameCount(); ++frame) {
            std::shared_ptr<const Setup> present;
            std::tie(last, present) = timeline.snapshotAt(frame);
            keepsLoads = keepsLoads && present->scene.loads == setup->scene.loads;
            const auto [displacements, ghost, levels] = wireframe.at(last, withoutPeaks(shown));
            Vector values(rows + ghostRows + levelRows);
            values << displacements, (ghost.size() > 0 ? ghost : displacements).head(ghostRows),
                0.25 * size * levels;
            recorder.add(values);
            readings.push_back(symbols.readingsOf(last, wireframe.rest() + shown.scale * displacements));
        }
    } catch (const BlowUp& error) {
        notes.push_back(warnings.emplace_back(formatted("It ends early: {}", error.what())));
    }
    const auto [shapes, coordinates, error] = recorder.finish();
    append(warnings, warningsAboutShapes(error));

    for (const std::string& fact : captionsFor(*setup, shown, last).facts) {
        if (fact.starts_with("Ghost") || fact.ends_with("geometry")) {
            notes.push_back(fact);
        }
    }
    if (const std::string bodies = layOut(setup->scene, last, shown.scale, space.modelSize()).caption;
        !bodies.empty()) {
        notes.push_back(bodies);
    }
    Json data = motionData(writer, *setup, wireframe, shapes.topRows(rows),
                           shapes.bottomRows(levelRows) / (0.25 * size),
                           legendFor(setup->scene, shown, isShape(first)));
    data["subject"] = first.title;
    data["isShape"] = isShape(first);
    if (!keepsLoads) {  // The symbols are those of the first frame.
        data["symbols"].update(
            {{"arrows", Json::array()}, {"axles", Json::array()}, {"earthquake", nullptr}});
    }
    const Matrix series =
        Matrix::NullaryExpr(std::ssize(readings), readings.empty() ? 0 : readings.front().size(),
                            [&](Index frame, Index column) { return readings[frame][column]; });
    data["probe"] = first.title.empty() ? data["probe"] : Json();
    data["notes"] = notes;
    data["linearLimit"] = nullptr;
    data["source"] = {
        {"reason", reason},
        {"start", timeline.timeOf(0)},
        {"interval", timeline.timeOf(1) - timeline.timeOf(0)},
        {"coordinates", arrays.addSeries(coordinates, 4000)},
        {"readings", arrays.addSeries(series, partsOfPlace)},
        {"ghost",
         ghostRows > 0 ? arrays.addShapes(shapes.middleRows(rows, rows), partsOfShape, wireframe) : Json()}};
    return data;
}

}  // namespace sway
