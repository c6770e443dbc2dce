#include <utility>

#include "core/analysis/reaction_series.h"
#include "core/base/text.h"
#include "core/model/unit_labels.h"
#include "core/playback/probe.h"
#include "ui/export/export.h"
#include "ui/export/number_table.h"

namespace sway {
namespace {

/// The nodes whose reactions get columns of their own.
NodeList listedSupports(const Setup& setup, const NodeList& probes) {
    constexpr std::size_t most = 100;
    const System& system = *setup.structure->system;
    NodeList nodes = system.truss().usedNodes();
    std::erase_if(nodes, [&](int node) { return !system.isHeld(node); });
    if (nodes.size() > most) {
        std::erase_if(nodes, [&](int node) { return std::ranges::count(probes, node) == 0; });
    }
    return nodes;
}

/// Makes the rows of the table. It reads the run in double precision, which a snapshot does not keep.
class TimeTable {
public:
    explicit TimeTable(const ExportTimeline& timeline)
        : scene_(&timeline.setup().scene),
          hasForces_(timeline.hasForces()),
          isFrame_(timeline.setup().structure->system->layout().hasRotations()),
          probes_(scene_->truss().nodeNumbers().of(timeline.probedNodes())),
          supports_(
              scene_->truss().nodeNumbers().of(listedSupports(timeline.setup(), timeline.probedNodes()))),
          reactions_(supports_) {}

    /// The columns have these names, once a row has been made.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    std::span<const double> rowFor(const LiveRun& run) {
        cells_.clear();
        const Simulation& simulation = run.simulation();
        const CoupledModel& model = simulation.model();
        const State state = simulation.state();
        const Truss& truss = model.system->truss();
        add(named("time"), Quantity::Time, simulation.time());
        for (const std::int64_t number : probes_) {
            const std::optional<int> node = truss.nodeNumbers().find(number, truss.nodeCount());
            const auto [displacement, rotation] = node ? model.motionOf(*node, state) : NodeMotion{};
            addEach(named("node {} u", number), Quantity::Length, displacement);
            if (isFrame_) {
                addAbout(named("node {} r", number), inDegrees, (1 / radians(1)) * rotation);
            }
        }
        for (std::size_t probe = 0; hasForces_ && probe < scene_->view.probedBars.size(); ++probe) {
            const std::int64_t number = scene_->truss().barNumbers()[scene_->view.probedBars[probe]];
            const std::optional<int> bar = truss.barNumbers().find(number, truss.barCount());
            add(named("bar {} force", number), Quantity::Force, bar ? model.axialForceOf(*bar, state) : 0);
        }
        if (isFrame_ && hasForces_ && !scene_->view.probedBars.empty()) {
            addBeams(truss, membersIn(*run.setup(), simulation));
        }
        addLinkage(run.setup()->scene, state.linkage);
        addEnergies(run.history().energyNow(simulation), model.isNonlinear());
        if (hasForces_) {
            reactions_.read(run.setup(), state, simulation.excitation(), simulation.time());
            addReactions();
        }
        isFirst_ = false;
        return cells_;
    }

private:
    /// A column has the unit of a quantity, or else degrees.
    using Unit = std::optional<Quantity>;
    static constexpr Unit inDegrees = std::nullopt;

    void addEnergies(const EnergyBalance& sums, bool isNonlinear) {
        add(named("kinetic"), Quantity::Energy, sums.kinetic);
        add(named("elastic"), Quantity::Energy, sums.elastic);
        add(named("work"), Quantity::Energy, sums.work);
        add(named("dissipated"), Quantity::Energy, sums.dissipated);
        add(named("edits"), Quantity::Energy, sums.edits);
        if (isNonlinear) {
            add(named("breaking"), Quantity::Energy, sums.broken);
            add(named("integrator"), Quantity::Energy, sums.integrator);
        }
    }

    void addReactions() {
        addEach(named("total reaction "), Quantity::Force, reactions_.total());
        for (std::size_t support = 0; support < supports_.size(); ++support) {
            addEach(named("node {} reaction ", supports_[support]), Quantity::Force,
                    reactions_.force(support));
            if (isFrame_) {
                addAbout(named("node {} reaction moment ", supports_[support]), Quantity::Moment,
                         reactions_.moment(support));
            }
        }
    }

    void addBeams(const Truss& truss, const MemberResults& members) {
        for (const int probed : scene_->view.probedBars) {
            const std::int64_t number = scene_->truss().barNumbers()[probed];
            const std::optional<int> bar = truss.barNumbers().find(number, truss.barCount());
            const MemberForces forces = bar ? members.forcesOf(*bar) : MemberForces{};
            for (const int end : {0, 1}) {
                const std::string stem = named("bar {} {} ", number, end == 0 ? "start" : "end");
                addEach(named("{}force ", stem), Quantity::Force, forces.onEnds.at(end).force);
                addAbout(named("{}moment ", stem), Quantity::Moment, forces.onEnds.at(end).moment);
            }
            add(named("bar {} max moment", number), Quantity::Moment, forces.largestMoment);
        }
    }

    /// The columns are those of the scene itself; what a replay had not yet added, or took away, is at zero.
    void addLinkage(const Scene& now, const LinkageState& state) {
        for (const Body& body : scene_->bodies) {
            const auto index = std::ranges::find(now.bodies, body.name, &Body::name) - now.bodies.begin();
            const BodyState at = index < std::ssize(now.bodies) ? state.bodies[index] : BodyState{};
            std::string name = named("body {}", body.name);
            const auto breaksCell = [](char letter) {
                return letter == ',' || letter == '"' || letter == '\n' || letter == '\r';
            };
            std::ranges::replace_if(name, breaksCell, ' ');
            addEach(name + " u", Quantity::Length, at.displacement);
            if (body.inertia) {
                addAbout(name + " r", inDegrees, (1 / radians(1)) * at.rotation.vector());
            }
        }
        for (std::size_t joint = 0; joint < scene_->joints.size(); ++joint) {
            const bool exists =
                joint < now.joints.size() && now.joints[joint].type == scene_->joints[joint].type;
            const JointState at = exists ? state.joints[joint] : JointState{};
            addEach(named("joint {} force ", joint + 1), Quantity::Force, at.force);
            if (scene_->joints[joint].carriesMoment()) {
                addAbout(named("joint {} moment ", joint + 1), Quantity::Moment, at.moment);
                addAbout(named("joint {} angle ", joint + 1), inDegrees, (1 / radians(1)) * at.angles);
            }
        }
    }

    /// Only the first row needs names, which take longer to make than its numbers.
    template <class... Parts>
    [[nodiscard]] std::string named(std::format_string<const Parts&...> pattern,
                                    const Parts&... parts) const {
        return isFirst_ ? formatted(pattern, parts...) : std::string();
    }

    void add(const std::string& stem, Unit unit, double value, std::string_view axis = {}) {
        if (isFirst_) {
            const std::string label = unit ? unitLabel(*scene_, *unit) : "deg";
            names_.push_back(formatted("{}{}{}", stem, axis, label.empty() ? "" : " (" + label + ")"));
        }
        cells_.push_back(value);
    }

    void addEach(const std::string& stem, Unit unit, const Vec3& values) {
        addAxes(stem, unit, values, 0, scene_->truss().dimension());
    }

    /// Adds a rotation or a moment, which in a plane is about z alone.
    void addAbout(const std::string& stem, Unit unit, const Vec3& values) {
        addAxes(stem, unit, values, scene_->truss().dimension() == 2 ? 2 : 0, 3);
    }

    void addAxes(const std::string& stem, Unit unit, const Vec3& values, int first, int end) {
        for (int axis = first; axis < end; ++axis) {
            add(stem, unit, values[axis], std::string_view("xyz").substr(axis, 1));
        }
    }

    const Scene* scene_;
    bool hasForces_;
    bool isFrame_;
    // These are nodes' numbers, since a replayed edit may add and remove nodes.
    std::vector<std::int64_t> probes_;
    std::vector<std::int64_t> supports_;
    ReactionSeries reactions_;
    bool isFirst_ = true;
    std::vector<std::string> names_;
    std::vector<double> cells_;
};

void writeTimeTable(const ExportTask& task) {
    TimeTable table(task.timeline);
    const std::span first = table.rowFor(task.timeline.runAt(0));
    NumberTable file(task.file, table.names());
    file.addRow(first);
    for (std::int64_t frame = 1; frame < task.timeline.frameCount(); ++frame) {
        file.addRow(table.rowFor(task.timeline.runAt(frame)));
    }
    file.finish();
}

}  // namespace

ExportFormat csvFormat() {
    return {.extension = ".csv",
            .label = "CSV of probes, energies and reactions",
            .contents = "A row for every step: the probes, the energies and the reactions.",
            .isTable = true,
            .write = writeTimeTable};
}

}  // namespace sway
