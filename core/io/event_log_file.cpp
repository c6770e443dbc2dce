#include "core/io/event_log_file.h"

#include "core/base/text.h"
#include "core/io/pending_file.h"
#include "core/io/scene_codecs.h"
#include "core/io/scene_file.h"
#include "core/io/scene_schema.h"
#include "core/io/text_file.h"

namespace sway {
namespace {

using namespace codec;  // NOLINT(google-build-using-namespace)

struct WrittenEvent {
    Event event;
    std::vector<std::string> changes;
};

void describePull(Fields& fields, Pull& pull, const Truss& truss) {
    std::optional<int> body = pull.onBody ? std::optional(pull.index + 1) : std::nullopt;
    fields.field("body", body, Whole<int>{1, 1e6});
    if (body) {
        pull.onBody = true;
        pull.index = *body - 1;
    } else {
        fields.requiredField("node", pull.index, nodeIn(truss));
    }
    fields.requiredField("to", pull.target, Point{truss.dimension()});
    fields.requiredField("period", pull.period, positive);
}

void describeEvent(Fields& fields, WrittenEvent& written, const Truss& truss) {
    Event& event = written.event;
    fields.requiredField("time", event.time, nonNegative);
    fields.field("type", event.kind,
                 Choice<Event::Kind>{
                     {"edit", "restart", "gust", "release", "keep", "forget", "pull", "let_go", "break"}});
    if (event.kind == Event::Kind::Edit) {
        fields.requiredField("set", written.changes, Overrides{});
    } else if (event.kind == Event::Kind::Gust) {
        fields.requiredField("duration", event.duration, positive);
    } else if (event.kind == Event::Kind::Release) {
        std::ptrdiff_t number = event.shape.index + 1;
        fields.requiredField("shape", event.shape.kind,
                             Choice<ShownResult::Kind>{{"run", "static", "mode", "vector", "buckling"}});
        fields.field("number", number, Whole<std::ptrdiff_t>{1, BasisSettings::largestSize});
        fields.field("amplitude", event.shape.amplitude, anyNumber);
        event.shape.index = number - 1;
    } else if (event.kind == Event::Kind::Pull) {
        describePull(fields, event.pull, truss);
    } else if (event.kind == Event::Kind::Break) {
        fields.requiredField("bar", event.bar, Whole<std::int64_t>{1, 1e15});
        fields.require(!fields.has("bar") || truss.barNumbers().find(event.bar, truss.barCount()), "bar",
                       formatted("the model has no bar {}.", event.bar));
    }
    fields.require(event.kind != Event::Kind::Restart || event.time == 0, "time", "a restart is at time 0.");
}

/// A node's number belongs to the scene as the edits so far have left it. `finish` makes that of each edit.
void describeEventLog(Fields& fields, std::vector<WrittenEvent>& events, Scene scene,
                      const std::function<void(WrittenEvent&, const Scene&)>& finish) {
    describeVersion(fields);
    fields.requiredField("events", events,
                         ListOf{Object<WrittenEvent>{[&](Fields& entry, WrittenEvent& written) {
                             describeEvent(entry, written, scene.truss());
                             if (entry.reading()) {
                                 entry.checkComplete();
                             }
                             finish(written, scene);
                             scene = written.event.kind == Event::Kind::Edit ? written.event.scene : scene;
                         }}});
    fields.require(
        std::ranges::is_sorted(events, {}, [](const WrittenEvent& written) { return written.event.time; }),
        "events", "the times must ascend.");
}

/// Drawing writes a model out in the scene, so only then may its nodes differ.
bool canGoOnWith(const Scene& before, const Scene& after) {
    return after.truss().hasRowsOf(before.truss()) ||
           (after.truss().dimension() == before.truss().dimension() &&
            (before.source == ModelSource{} || after.source == ModelSource{}));
}

/// Leaves only the part of a scene that the motion depends on.
Scene withoutPresentation(Scene scene) {
    scene.view = {};
    scene.lesson = {};
    return scene;
}

void addChanges(const Json& before, const Json& after, const std::string& prefix,
                std::vector<std::string>& changes) {
    for (const auto& [key, value] : before.items()) {
        if (!after.contains(key)) {
            changes.push_back(prefix + key + "=null");
        }
    }
    for (const auto& [key, value] : after.items()) {
        if (key == "model") {
            addChanges(before.value(key, Json::object()), value, "model.", changes);
        } else if (!before.contains(key) || before.at(key) != value) {
            changes.push_back(prefix + key + "=" + value.dump());
        }
    }
}

/// A drag can outlast its body, or run ahead of the edit that adds it; so any of the scenes will do.
void requirePulledBodies(const EventLog& log, const Scene& scene) {
    std::ptrdiff_t bodies = std::ssize(scene.bodies);
    for (const auto& event : log) {
        bodies = std::max(bodies, std::ssize(event->scene.bodies));
    }
    for (std::size_t index = 0; index < log.size(); ++index) {
        if (const Pull& pull = log[index]->pull; pull.onBody && pull.index >= bodies) {
            throw InputError(formatted("events.{}.body: the scene has no body {}.", index, pull.index + 1));
        }
    }
}

}  // namespace

void saveEventLog(const EventLog& log, const Scene& scene, const std::filesystem::path& path) {
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    Json last = sceneToJson(withoutPresentation(scene), folder);
    std::vector<WrittenEvent> events;
    for (const auto& event : log) {
        WrittenEvent& written = events.emplace_back(*event);
        if (event->kind == Event::Kind::Edit) {
            Json next = sceneToJson(withoutPresentation(event->scene), folder);
            addChanges(last, next, "", written.changes);
            last = std::move(next);
        }
    }
    writeFile(path, formatJson(Fields::write([&](Fields& fields) {
                  describeEventLog(fields, events, scene, [](WrittenEvent&, const Scene&) {});
              })));
}

EventLog readEventLog(const std::filesystem::path& path, const Scene& scene) {
    const std::string text = readTextFile(path);
    return at(path.string(), [&] {
        const Json document = parseJson(text);
        EventLog log;
        const auto finish = [&](WrittenEvent& written, const Scene& last) {
            if (written.event.kind == Event::Kind::Edit) {
                written.event.scene = at(formatted("events.{}.set", log.size()), [&] {
                    Scene next =
                        withOverrides(last, written.changes, std::filesystem::absolute(path).parent_path());
                    return canGoOnWith(last, next)
                               ? next
                               : throw InputError("a run cannot go on with another model.");
                });
            }
            log.push_back(std::make_shared<Event>(written.event));
        };
        std::vector<WrittenEvent> events;
        Fields::read({.value = &document}, [&](Fields& fields) {
            describeEventLog(fields, events, withoutPresentation(scene), finish);
        });
        requirePulledBodies(log, scene);
        return log;
    });
}

}  // namespace sway
