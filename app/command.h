#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>

#include "core/base/progress.h"
#include "core/io/json_text.h"
#include "core/io/scene_file.h"
#include "core/linalg/matrix.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Validator;
}  // namespace CLI

namespace sway {

struct Errors;

/// What a command has to say: one JSON object for scripts, or a short table for people.
class Report {
public:
    explicit Report(bool asJson) : asJson_(asJson) {}

    [[nodiscard]] bool asJson() const { return asJson_; }
    /// Runs `work` and adds its time to the given entry of `timings`.
    template <class Work>
    decltype(auto) timed(const std::string& stage, const Work& work) {
        const Stopwatch stopwatch{&timings_[stage]};
        return work();
    }
    void print() const;

    Json json = Json::object();
    std::string text;
    Warnings warnings;

private:
    struct Stopwatch {
        double* total;
        std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
        ~Stopwatch() {
            *total += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        }
    };

    bool asJson_;
    std::map<std::string, double> timings_{{"read", 0}, {"setup", 0}, {"integrate", 0}};
};

/// The part of a command that follows reading its input.
using CommandBody = std::function<void(const Scene& scene, Report& report)>;

/// Each adds its own options to `command`, which already has INPUT, --set and --json.
CommandBody defineInfo(CLI::App& command);
CommandBody defineStatic(CLI::App& command);
CommandBody defineModes(CLI::App& command);
CommandBody defineBuckling(CLI::App& command);
CommandBody definePath(CLI::App& command);
CommandBody defineSimulate(CLI::App& command);
CommandBody defineExport(CLI::App& command);
CommandBody defineConvert(CLI::App& command);

/// Checks the range of an option that takes a number. Unlike CLI11's own check, it refuses "nan".
CLI::Validator within(double least, double most);

/// Handles Ctrl-C, a request to terminate, and the closing of the terminal.
void onStopRequest(void (*handler)(int));

/// Opens the window and returns the exit status.
int runWindow(const Input& input);
/// Explains the scene keys whose paths have `part` in them.
void printKeys(const std::string& part);

/// Says which OpenGL driver draws, or what to install.
int runGraphicsCheck(bool window);

/// Returns a list of lists, one for each column.
Json columnsAsJson(const ConstMatrixRef& columns);
Json valuesAsJson(const Vector& values);

/// Adds `errors` to the report under `key`, and as a line that starts with `label`. Bar forces are left out
/// for an underbraced model, where they have no meaning.
void reportErrors(Report& report, const std::string& key, const std::string& label, const Errors& errors,
                  bool underbraced);

/// Says how to make the joints rigid. It is empty unless the scene has supports and only bars.
std::string weldingAdvice(const Scene& scene);
/// Adds that to the last warning that speaks of mechanisms.
void adviseWelding(const Scene& scene, Warnings& warnings);

/// Aligns the columns to the right. The first row is the heading.
std::string formatTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace sway
