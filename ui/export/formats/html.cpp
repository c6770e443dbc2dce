#include <QString>

#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/io/text_file.h"
#include "ui/export/page/page_steps.h"
#include "ui/export/page/page_symbols.h"
#include "ui/picture/palette.h"

namespace sway {
namespace {

Json paletteData(const Palette& palette) {
    const auto stopsOf = [](const SharedArray<Colour>& map) {
        return transformed(allIndices(52),
                           [&](int stop) { return cssColour(map[(colourMapSize - 1) / 51 * stop]); });
    };
    Json data{{"magnitudes", stopsOf(palette.magnitudes)}, {"signedValues", stopsOf(palette.signedValues)}};
    for (const auto& [name, colour] : {std::pair{"top", palette.backgroundTop},
                                       {"bottom", palette.backgroundBottom},
                                       {"grid", palette.grid},
                                       {"ghost", palette.ghost},
                                       {"probe", palette.probe},
                                       {"text", palette.text},
                                       {"number", palette.caution},
                                       {"wind", palette.wind},
                                       {"force", palette.force},
                                       {"body", palette.body},
                                       {"link", palette.link}}) {
        data[name] = cssColour(colour);
    }
    return data;
}

void writePage(const ExportTask& task) {
    const auto partOfPlayer = [](const char* name) {
        return QString::fromStdString(readTextFile(installationFolder() / "share" / "swaylab-player" / name));
    };
    const QString page = partOfPlayer("page.html");
    const Scene& scene = task.timeline.setup().scene;
    const std::string title =
        task.options.title.value_or(scene.lesson ? scene.lesson->title : scene.model->name);
    const Theme theme = task.options.theme.value_or(Theme::Dark);
    const ShownCaptions captions = task.options.captions.value_or(scene.view.captions);
    PageArrays arrays;
    Json data{{"title", title},
              {"isLight", theme == Theme::Light},
              {"captions",
               {{"title", captions.title}, {"colourBar", captions.colourBar}, {"notes", captions.notes}}},
              {"palette", paletteData(paletteOf(theme))},
              {"steps", pageStepsOf(task, arrays)}};
    data["arrays"] = arrays.packed();

    // With no "<" left in the data, no text of the scene can end the element that holds it.
    const QString json = QString::fromStdString(data.dump(-1, ' ', false, Json::error_handler_t::replace))
                             .replace("<", "\\u003c");
    writeBytes(task.file, page.arg(QString::fromStdString(title).toHtmlEscaped(), partOfPlayer("page.css"),
                                   json, partOfPlayer("player.js"))
                              .toStdString());
}

/// The player goes straight from one frame to the next, which is within 0.3% at 40 frames to a period.
double rateForPlayback(const Setup& setup, double speed, double /*seconds*/) {
    const double period = std::min(setup.period, setup.dynamics.model->excitation.timeScales().shortestCycle);
    return std::clamp(std::ceil(40 * speed / period), 20.0, 60.0);
}

}  // namespace

ExportFormat htmlFormat() {
    return {
        .extension = ".html",
        .label = "Web page, for students",
        .contents =
            "One file that plays in any browser, with no network. Students can turn the structure, pluck it, "
            "and change the wind and the basis. A run that the page cannot integrate, such as a nonlinear "
            "one, is played back for the length given here.",
        .isModel = true,
        .isLive = true,
        .usualRate = 60,
        .rateForRun = rateForPlayback,
        .write = writePage};
}

}  // namespace sway
