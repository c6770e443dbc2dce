#include <CLI/CLI.hpp>
#include <vtkLogger.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <span>
#include <system_error>

#include "app/blas_buffers.h"
#include "app/command.h"
#include "app/qt_arguments.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/model/examples/examples.h"
#include "ui/export/offscreen.h"

namespace sway {
namespace {

enum ExitStatus : std::uint8_t { Done = 0, Failed = 1, BadInput = 2, Unsolvable = 3 };

struct Command {
    const char* name;
    const char* summary;
    CommandBody (*define)(CLI::App&);
};

constexpr std::array commands{
    Command{"info", "Describe and diagnose the model", defineInfo},
    Command{"static", "Solve for equilibrium, with every signal at 1 and the wind at its mean", defineStatic},
    Command{"modes", "List the lowest natural frequencies", defineModes},
    Command{"buckling", "List the lowest multiples of the loads at which the structure buckles",
            defineBuckling},
    Command{"path", "Follow the equilibrium as the loads are scaled, through any limit points", definePath},
    Command{"simulate", "Integrate in time", defineSimulate},
    Command{"export", "Write a video, pictures or data; needs no display", defineExport},
    Command{"convert", "Write the model as a self-contained scene, or in another format", defineConvert},
};

CLI::Option* addInput(CLI::App& command, Input& input) {
    command
        .add_option("--set", input.overrides,
                    "Override a scene value by its dotted path, such as basis.size=20")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return command
        .add_option("INPUT", input.names,
                    "A scene, model files in any order, or an example: " + joined(exampleNames()))
        ->type_name("");
}

/// "swaylab simulat eiffel" would otherwise be told that there is no file named simulat.
void refuseMistypedCommand(const Input& input) {
    if (input.names.size() > 1 && !std::filesystem::exists(input.names.front()) &&
        !std::filesystem::path(input.names.front()).has_extension()) {
        std::vector<std::string> names(commands.size());
        std::ranges::transform(commands, names.begin(), &Command::name);
        throw InputError(formatted("\"{}\" is neither a command nor a file.{}", input.names.front(),
                                   suggestion(input.names.front(), names)));
    }
}

void runCommand(const CommandBody& body, const Input& input, bool json) {
    reserveBlasBuffers();
    Report report(json);
    const Scene scene = report.timed("read", [&] { return openScene(input); });
    try {
        body(scene, report);
    } catch (const MechanismError& error) {
        throw SolveError(formatted("{}: {}{}", joined(input.names), error.what(), weldingAdvice(scene)));
    } catch (const SolveError& error) {
        throw SolveError(formatted("{}: {}", joined(input.names), error.what()));
    }
    adviseWelding(scene, report.warnings);
    report.print();
}

int run(int argc, char** argv) {
    CLI::App app(
        "Shows trusses and frames in motion. With no command, opens the window; the Eiffel Tower by default.",
        "swaylab");
    app.set_version_flag("--version", "swaylab " SWAYLAB_VERSION);
    app.require_subcommand(0, 1);
    Input input;
    Input commandInput;
    bool json = false;
    addInput(app, input);
    std::vector<std::pair<CLI::App*, CommandBody>> defined;
    for (const Command& command : commands) {
        CLI::App* parser = app.add_subcommand(command.name, command.summary);
        addInput(*parser, commandInput)->required();
        parser->add_flag("--json", json, "Print one JSON object and nothing else");
        defined.emplace_back(parser, command.define(*parser));
    }
    std::string part;
    CLI::App* keys = app.add_subcommand("keys", "Explain the keys of a scene, which --set takes too");
    keys->add_option("PART", part, "Only those with this in their path");
    CLI::App* check =
        app.add_subcommand("check-graphics", "Say which OpenGL driver draws exports, or what to install");
    const CLI::Option* checkWindow = check->add_flag("--window", "Check the window's driver instead");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Done : BadInput;
    }

    if (keys->parsed()) {
        printKeys(part);
        return Done;
    }
    if (check->parsed()) {
        return runGraphicsCheck(checkWindow->count() > 0);
    }
    for (const auto& [parser, body] : defined) {
        if (parser->parsed()) {
            if (!input.names.empty()) {
                throw InputError(formatted("{} stands before the command; write {} first.",
                                           inQuotes(input.names.front()), parser->get_name()));
            }
            commandInput.overrides.insert(commandInput.overrides.begin(), input.overrides.begin(),
                                          input.overrides.end());
            runCommand(body, commandInput, json);
            return Done;
        }
    }
    refuseMistypedCommand(input);
    if (input.names.empty()) {
        input.names = {"eiffel"};
    }
    return runWindow(input);
}

int fail(ExitStatus status, const char* message) {
    std::cerr << "swaylab: " << message << '\n';
    return status;
}

}  // namespace
}  // namespace sway

int main(int argc, char** argv) {
    try {
        sway::prepareNumerics();
#ifdef SIGXFSZ
        (void)std::signal(SIGXFSZ, SIG_IGN);  // a quota is then an error to report, like a full disk
#endif

        sway::QtArguments::name = argc > 0 ? *argv : "swaylab";
        // VTK warns about each way of reaching OpenGL that it tries before the one that works.
        vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_ERROR);
        if (argc == 2 && std::string_view(std::span(argv, 2)[1]) == sway::graphicsProbeArgument) {
            std::cout << sway::probeOffscreenGraphics() << '\n';
            return sway::Done;
        }
        return sway::run(argc, argv);
    } catch (const sway::InputError& error) {
        return sway::fail(sway::BadInput, error.what());
    } catch (const sway::SolveError& error) {
        return sway::fail(sway::Unsolvable, error.what());
    } catch (const std::bad_alloc&) {
        return sway::fail(sway::Unsolvable, "there is not enough memory for this job.");
    } catch (const std::system_error& error) {
        const bool noRoomForThread = error.code() == std::errc::resource_unavailable_try_again;
        return noRoomForThread ? sway::fail(sway::Unsolvable, "there is not enough memory to start a thread.")
                               : sway::fail(sway::Failed, error.what());
    } catch (const std::exception& error) {
        return sway::fail(sway::Failed, error.what());
    }
}
