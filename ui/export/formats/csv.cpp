#include <fstream>
#include <utility>

#include "core/analysis/reactions.h"
#include "core/base/text.h"
#include "core/model/unit_labels.h"
#include "core/playback/probe.h"
#include "ui/export/export.h"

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
              scene_->truss().nodeNumbers().of(listedSupports(timeline.setup(), timeline.probedNodes()))) {}

    /// The first row comes with the header.
    std::string rowFor(const LiveRun& run) {
        const Simulation& simulation = run.simulation();
        const CoupledModel& model = simulation.model();
        const State state = simulation.state();
        const Truss& truss = model.system->truss();
        add("time", unitOf(Quantity::Time), simulation.time());
        const auto nodeNow = [&](std::int64_t number) {
            return truss.nodeNumbers().find(number, truss.nodeCount());
        };
        for (const std::int64_t number : probes_) {
            const std::optional<int> node = nodeNow(number);
            const auto [displacement, rotation] = node ? model.motionOf(*node, state) : NodeMotion{};
            addEach(formatted("node {} u", number), Quantity::Length, displacement);
            if (isFrame_) {
                addAbout(formatted("node {} r", number), "deg", (1 / radians(1)) * rotation);
            }
        }
        for (const int probed : hasForces_ ? scene_->view.probedBars : std::vector<int>{}) {
            const std::int64_t number = scene_->truss().barNumbers()[probed];
            const std::optional<int> bar = truss.barNumbers().find(number, truss.barCount());
            add(formatted("bar {} force", number), unitOf(Quantity::Force),
                bar ? model.axialForceOf(*bar, state) : 0);
        }
        if (isFrame_ && hasForces_ && !scene_->view.probedBars.empty()) {
            addBeams(truss, membersIn(*run.setup(), simulation));
        }
        addLinkage(run.setup()->scene, state.linkage);
        History history = run.history();
        history.addPart(simulation);  // for a row between two steps
        const EnergyBalance& sums = history.energy();
        for (const auto& [name, value] : {std::pair{"kinetic", model.kineticEnergy(state)},
                                          {"elastic", model.elasticEnergy(state)},
                                          {"work", sums.work},
                                          {"dissipated", sums.dissipated},
                                          {"edits", sums.edits}}) {
            add(name, unitOf(Quantity::Energy), value);
        }
        if (model.isNonlinear()) {
            add("breaking", unitOf(Quantity::Energy), sums.broken);
            add("integrator", unitOf(Quantity::Energy), sums.integrator);
        }
        if (hasForces_) {
            const Balance balance =
                meter_.read(run.setup(), state, simulation.excitation(), simulation.time());
            addEach("total reaction ", Quantity::Force, balance.held);
            for (const std::int64_t number : supports_) {
                const auto found = std::ranges::find(balance.reactions, nodeNow(number).value_or(-1),
                                                     &std::pair<int, Vec3>::first);
                addEach(formatted("node {} reaction ", number), Quantity::Force,
                        found == balance.reactions.end() ? Vec3{} : found->second);
                if (isFrame_) {
                    const auto place = found - balance.reactions.begin();
                    addAbout(formatted("node {} reaction moment ", number), unitOf(Quantity::Moment),
                             place < std::ssize(balance.moments) ? balance.moments[place] : Vec3{});
                }
            }
        }
        const std::string header = std::exchange(isFirst_, false) ? joined(names_, ",") + "\n" : "";
        return header + joined(std::exchange(cells_, {}), ",") + "\n";
    }

private:
    void addBeams(const Truss& truss, const MemberResults& members) {
        for (const int probed : scene_->view.probedBars) {
            const std::int64_t number = scene_->truss().barNumbers()[probed];
            const std::optional<int> bar = truss.barNumbers().find(number, truss.barCount());
            const MemberForces forces = bar ? members.forcesOf(*bar) : MemberForces{};
            for (const int end : {0, 1}) {
                const std::string stem = formatted("bar {} {} ", number, end == 0 ? "start" : "end");
                addEach(stem + "force ", Quantity::Force, forces.onEnds.at(end).force);
                addAbout(stem + "moment ", unitOf(Quantity::Moment), forces.onEnds.at(end).moment);
            }
            add(formatted("bar {} max moment", number), unitOf(Quantity::Moment), forces.largestMoment);
        }
    }

    /// The columns are those of the scene itself; what a replay had not yet added, or took away, is at zero.
    void addLinkage(const Scene& now, const LinkageState& state) {
        for (const Body& body : scene_->bodies) {
            const auto index = std::ranges::find(now.bodies, body.name, &Body::name) - now.bodies.begin();
            const BodyState at = index < std::ssize(now.bodies) ? state.bodies[index] : BodyState{};
            std::string name = "body " + body.name;
            const auto breaksCell = [](char letter) {
                return letter == ',' || letter == '"' || letter == '\n' || letter == '\r';
            };
            std::ranges::replace_if(name, breaksCell, ' ');
            addEach(name + " u", Quantity::Length, at.displacement);
            if (body.inertia) {
                addAbout(name + " r", "deg", (1 / radians(1)) * at.rotation.vector());
            }
        }
        for (std::size_t joint = 0; joint < scene_->joints.size(); ++joint) {
            const bool exists =
                joint < now.joints.size() && now.joints[joint].type == scene_->joints[joint].type;
            const JointState at = exists ? state.joints[joint] : JointState{};
            addEach(formatted("joint {} force ", joint + 1), Quantity::Force, at.force);
            if (scene_->joints[joint].carriesMoment()) {
                addAbout(formatted("joint {} moment ", joint + 1), unitOf(Quantity::Moment), at.moment);
                addAbout(formatted("joint {} angle ", joint + 1), "deg", (1 / radians(1)) * at.angles);
            }
        }
    }

    [[nodiscard]] std::string unitOf(Quantity quantity) const { return unitLabel(*scene_, quantity); }

    /// Adds a rotation or a moment, which in a plane is about z alone.
    void addAbout(const std::string& stem, const std::string& unit, const Vec3& values) {
        for (int axis = scene_->truss().dimension() == 2 ? 2 : 0; axis < 3; ++axis) {
            add(stem + "xyz"[axis], unit, values[axis]);
        }
    }

    void add(const std::string& name, const std::string& unit, double value) {
        if (isFirst_) {
            names_.push_back(unit.empty() ? name : formatted("{} ({})", name, unit));
        }
        cells_.push_back(formatted("{}", value));
    }

    void addEach(const std::string& stem, Quantity quantity, const Vec3& values) {
        for (int axis = 0; axis < scene_->truss().dimension(); ++axis) {
            add(stem + "xyz"[axis], unitOf(quantity), values[axis]);
        }
    }

    const Scene* scene_;
    bool hasForces_;
    bool isFrame_;
    // These are nodes' numbers, since a replayed edit may add and remove nodes.
    std::vector<std::int64_t> probes_;
    std::vector<std::int64_t> supports_;
    ReactionMeter meter_;
    bool isFirst_ = true;
    std::vector<std::string> names_;
    std::vector<std::string> cells_;
};

void writeTimeTable(const ExportTask& task) {
    std::ofstream out(task.file, std::ios::binary);
    TimeTable table(task.timeline);
    for (std::int64_t frame = 0; frame < task.timeline.frameCount() && out; ++frame) {
        out << table.rowFor(task.timeline.runAt(frame));
    }
    out.close();
    if (!out) {
        throw std::runtime_error("the table cannot be written; the disk may be full.");
    }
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
