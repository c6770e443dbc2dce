#include <QtEndian>

#include "core/base/text.h"
#include "core/io/json_text.h"
#include "core/model/defaults.h"
#include "ui/export/export.h"
#include "ui/export/principal_shapes.h"
#include "ui/export/solid_mesh.h"

namespace sway {
namespace {

/// Collects the arrays of a binary glTF file, and the description of each.
class GltfArrays {
public:
    /// Each returns the array's number. `type` is SCALAR or VEC3, and `target` is 0 unless a mesh has the
    /// array.
    int add(const std::vector<float>& values, const std::string& type, int target) {
        const std::size_t width = type == "VEC3" ? 3 : 1;
        std::vector<float> low(width, HUGE_VALF);
        std::vector<float> high(width, -HUGE_VALF);
        for (std::size_t i = 0; i < values.size(); ++i) {
            low[i % width] = std::min(low[i % width], values[i]);
            high[i % width] = std::max(high[i % width], values[i]);
        }
        return add(values, target,
                   {{"componentType", 5126},
                    {"type", type},
                    {"count", values.size() / width},
                    {"min", low},
                    {"max", high}});
    }
    int add(const std::vector<std::uint32_t>& indices) {
        return add(indices, 34963, {{"componentType", 5125}, {"type", "SCALAR"}, {"count", indices.size()}});
    }

    /// The whole file, with the rest of its description.
    [[nodiscard]] std::string file(Json document) const {
        document["accessors"] = accessors_;
        document["bufferViews"] = views_;
        document["buffers"] = {{{"byteLength", bytes_.size()}}};
        std::string text = document.dump(-1, ' ', false, Json::error_handler_t::replace);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const std::size_t size = 28 + text.size() + bytes_.size();
        if (size > std::numeric_limits<std::uint32_t>::max()) {
            throw InputError("a .glb file holds at most 4 GB; give a shorter --duration.");
        }
        const auto word = [](std::size_t value) {
            return bytesOf(std::vector{static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(size) + word(text.size()) + "JSON" + text + word(bytes_.size()) +
               std::string("BIN\0", 4) + bytes_;
    }

    static constexpr int ofVertices = 34962;

private:
    template <class Word>
    static std::string bytesOf(const std::vector<Word>& words) {
        std::string bytes(sizeof(Word) * words.size(), 0);
        qToLittleEndian<Word>(words.data(), std::ssize(words), bytes.data());
        return bytes;
    }

    template <class Word>
    int add(const std::vector<Word>& words, int target, Json accessor) {
        Json view{{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", sizeof(Word) * words.size()}};
        if (target != 0) {
            view["target"] = target;
        }
        accessor["bufferView"] = views_.size();
        views_.push_back(view);
        accessors_.push_back(accessor);
        bytes_ += bytesOf(words);
        return static_cast<int>(accessors_.size()) - 1;
    }

    Json accessors_ = Json::array();
    Json views_ = Json::array();
    std::string bytes_;
};

/// A viewer cannot animate colours, so each place has that of its largest value in the clip.
class PeakColours {
public:
    void add(const Wireframe::Instant& instant) {
        const Vector sizes =
            instant.displacements.reshaped(3, instant.displacements.size() / 3).colwise().norm();
        ofPoints_ = ofPoints_.size() == 0 ? sizes : ofPoints_.cwiseMax(sizes);
        ofSegments_ = ofSegments_.size() != instant.levels.size()
                          ? instant.levels
                          : Vector((instant.levels.array().abs() > ofSegments_.array().abs())
                                       .select(instant.levels, ofSegments_));
    }

    /// They are linear, as glTF has them.
    [[nodiscard]] std::vector<float> of(const SolidMesh& mesh, const Palette& palette,
                                        ResultField field) const {
        const double largest = std::max(largestOf(ofPoints_), 1e-300);
        std::vector<float> colours;
        for (const SolidMesh::Corner& corner : mesh.corners()) {
            const bool isOfMember = corner.segment >= 0 && ofSegments_.size() > 0;
            double level = isOfMember ? ofSegments_[corner.segment] : ofPoints_[corner.point] / largest;
            level = isOfMember && describe(field).isSigned ? 0.5 + 0.5 * level : level;
            const SharedArray<Colour>& map = isOfMember ? palette.colourMap(field) : palette.magnitudes;
            for (const double part : corner.colour.value_or(
                     map[std::lround((colourMapSize - 1) * std::clamp(level, 0.0, 1.0))])) {
                colours.push_back(static_cast<float>(std::pow(std::clamp(part, 0.0, 1.0), 2.2)));
            }
        }
        return colours;
    }

private:
    Vector ofPoints_, ofSegments_;
};

/// A clip of a mode gets its first frame again at its end, so that it loops.
Json animationOf(GltfArrays& arrays, const Matrix& weights, double rate, bool loops) {
    std::vector<float> times;
    std::vector<float> values;
    for (Index frame = 0; frame < weights.rows() + (loops ? 1 : 0); ++frame) {
        const Vector row = weights.row(frame % weights.rows());
        times.push_back(static_cast<float>(static_cast<double>(frame) / rate));
        values.insert(values.end(), row.begin(), row.end());
    }
    return {{"name", "Motion"},
            {"samplers",
             {{{"input", arrays.add(times, "SCALAR", 0)}, {"output", arrays.add(values, "SCALAR", 0)}}}},
            {"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "weights"}}}}}}};
}

/// glTF counts in metres, with y up. The model stands on the origin.
Json primitiveOf(GltfArrays& arrays, const SolidMesh& mesh, const Matrix& shapes, const PictureSpace& space,
                 double metres, const std::vector<float>& colours) {
    const auto addVectors = [&](const auto& vectorOf) {
        std::vector<float> values;
        for (const SolidMesh::Corner& corner : mesh.corners()) {
            const Vertex vector = metres * space.modelSize() * vectorOf(corner);
            values.insert(values.end(), {vector.x, vector.z, -vector.y});
        }
        return Json{{"POSITION", arrays.add(values, "VEC3", GltfArrays::ofVertices)}};
    };
    Json attributes =
        addVectors([&](const auto& corner) { return corner.at + Vec3{0, 0, space.halfExtent()[2]}; });
    attributes["COLOR_0"] = arrays.add(colours, "VEC3", GltfArrays::ofVertices);
    Json targets = Json::array();
    for (const auto& shape : shapes.colwise()) {
        targets.push_back(addVectors([&](const auto& corner) {
            return Vec3{shape[3 * corner.row], shape[3 * corner.row + 1], shape[3 * corner.row + 2]};
        }));
    }
    return {{"attributes", attributes},
            {"indices", arrays.add(mesh.triangles())},
            {"material", 0},
            {"targets", targets}};
}

void writeGlb(const ExportTask& task) {
    ExportTimeline& timeline = task.timeline;
    const Scene& scene = timeline.setup().scene;
    const auto [first, setup] = timeline.snapshotAt(0);
    const Display display = displayOf(first, displayFor(scene.view, timeline.fit(), setup.get()));
    const Palette& palette = paletteOf(task.options.theme.value_or(Theme::Dark));
    const Wireframe wireframe(*setup, spaceToFrame(scene), mayBreak(*setup, task.options.events));
    const SolidMesh mesh(wireframe, palette);
    if (mesh.triangles().empty()) {
        throw InputError("the scene has no members or bodies to write.");
    }

    MotionRecorder recorder(display.scale * timeline.fit().peaks.displacement /
                            wireframe.space().modelSize());
    PeakColours colours;
    for (std::int64_t frame = 0; frame < timeline.frameCount(); ++frame) {
        const Wireframe::Instant instant = wireframe.at(timeline.snapshotAt(frame).first, display);
        recorder.add(mesh.motionOf(display.scale * instant.displacements));
        colours.add(instant);
    }
    const auto [shapes, weights, error] = recorder.finish();
    append(task.summary.warnings, warningsAboutShapes(error));

    // A viewer has no captions, so the name tells the scale.
    const std::string title = task.options.title.value_or(scene.model->name);
    const std::string scale =
        isShape(first) ? first.title : "deformation × " + formatNumber(display.scale, 3);
    GltfArrays arrays;
    const Vector start = weights.row(0);
    Json document{{"asset", {{"version", "2.0"}, {"generator", "Swaylab"}}},
                  {"scene", 0},
                  {"scenes", {{{"nodes", {0}}}}},
                  {"nodes",
                   {{{"name", formatted("{} ({})", title, scale)},
                     {"mesh", 0},
                     {"extras", {{"deformation_scale", display.scale}, {"speed", timeline.speed()}}}}}},
                  {"materials",
                   {{{"name", "Members"},
                     {"pbrMetallicRoughness", {{"metallicFactor", 0}, {"roughnessFactor", 0.6}}}}}},
                  {"meshes",
                   {{{"name", title},
                     {"weights", std::vector(start.begin(), start.end())},
                     {"primitives",
                      {primitiveOf(arrays, mesh, shapes, wireframe.space(), unitsOf(scene).length.inSi,
                                   colours.of(mesh, palette, display.colouring))}}}}}};
    if (weights.rows() > 1) {
        document["animations"] = {animationOf(arrays, weights, timeline.framesPerSecond(), isShape(first))};
    }
    writeBytes(task.file, arrays.file(std::move(document)));
}

}  // namespace

ExportFormat glbFormat() {
    return {.extension = ".glb",
            .label = "glTF model, for slides and Blender",
            .contents =
                "The members as solids, with their magnified motion as an animation. Each has the colour of "
                "its largest value in the clip.",
            .isModel = true,
            .write = writeGlb};
}

}  // namespace sway
