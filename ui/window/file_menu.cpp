#include "ui/window/file_menu.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "core/base/text.h"
#include "core/io/model_files.h"
#include "core/model/drawing.h"
#include "core/model/edits.h"
#include "ui/import/import_dialog.h"
#include "ui/lessons/gallery.h"
#include "ui/modelling/modelling.h"
#include "ui/panels/look.h"
#include "ui/panels/widgets.h"
#include "ui/window/export_dialog.h"

namespace sway {
namespace {

/// Each entry is the files that were opened together, a line for each.
void rememberFiles(const std::vector<std::string>& names) {
    QStringList files;
    for (const std::string& name : names) {
        files << QFileInfo(QString::fromStdString(name)).absoluteFilePath();
    }
    if (files.isEmpty() || !QFileInfo::exists(files.front())) {
        return;
    }
    QSettings settings;
    QStringList recent = settings.value("recent").toStringList();
    recent.removeAll(files.join('\n'));
    recent.prepend(files.join('\n'));
    settings.setValue("recent", recent.mid(0, 10));
}

/// What to do with the scene that the import dialog gives.
std::function<void(const Scene&)> opening(Session& session) {
    return [&session](const Scene& scene) {
        session.document().replace(scene, {});
        session.welder().weldIfNeeded();
    };
}

}  // namespace

FileMenu::FileMenu(const Parts& parts, const QString& program, QWidget* parent)
    : QMenu("&File", parent),
      parts_(parts),
      program_(program),
      job_(program),
      exportActivity_(new Activity("exporting", [this] { job_.cancel(); })) {
    for (const auto& [text, key, dimension] :
         {std::tuple("&New plane structure", Qt::CTRL | Qt::Key_N, 2),
          std::tuple("New s&pace structure", Qt::CTRL | Qt::SHIFT | Qt::Key_N, 3)}) {
        addAction(text, key, this,
                  [this, dimension] { parts_.session->document().replace(newScene(dimension, {}), {}); });
    }
    named("newFromTemplate", addAction("New from a &template…", Qt::CTRL | Qt::Key_T, this,
                                       [this] { showTemplateDialog(parentWidget(), *parts_.session); }));
    addSeparator();
    named("open",
          addAction(themedIcon("open"), "&Open…", QKeySequence::Open, this, [this] { askToOpen(false); }));
    QMenu* recent = named("recent", addMenu("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
    connect(&parts.session->loader(), &FileLoader::opened, this, rememberFiles);
    QAction* lessons = addAction(themedIcon("lessons"), "&Lessons and examples…", Qt::Key_L, this,
                                 [this] { showGallery(parentWidget(), *parts_.session); });
    lessons->setObjectName("lessons");
    lessons->setIconText("Lessons");
    named("import",
          addAction("&Import with a preview…", Qt::CTRL | Qt::Key_I, this, [this] { askToOpen(true); }));
    QAction* correct = addAction("&Correct the import…", this, &FileMenu::correctImport);
    connect(parts.session, &Session::modelChanged, this,
            [this, correct] { correct->setEnabled(!parts_.session->scene().source.files.empty()); });
    addSeparator();
    addAction(themedIcon("save"), "&Save scene", QKeySequence::Save, this, [this] {
        const std::filesystem::path& path = parts_.session->document().path();
        path.empty() ? askToSave() : save(path);
    })->setObjectName("save");
    addAction("Save scene &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, &FileMenu::askToSave);
    QAction* exporting =
        addAction(themedIcon("export"), "&Export…", Qt::CTRL | Qt::Key_E, this, &FileMenu::startExport);
    exporting->setObjectName("exportAction");
    addSeparator();
    addAction("&Quit", Qt::CTRL | Qt::Key_Q, parent, &QWidget::close);

    connect(&job_, &ExportJob::progressed, this, [this, exporting](const QString& activity, double fraction) {
        exporting->setEnabled(false);
        exportActivity_->setBusy(true);
        exportActivity_->setProgress(activity, fraction);
    });
    connect(&job_, &ExportJob::finished, this, [this, exporting](bool failed, const QString& message) {
        exporting->setEnabled(true);
        exportActivity_->setBusy(false);
        parts_.banners->post("export", failed ? Banners::Tone::Error : Banners::Tone::Reply, message);
    });
}

QString FileMenu::suggestFile(const QString& extension) const {
    const Scene& scene = parts_.session->scene();
    std::filesystem::path path = parts_.session->document().path();
    if (path.empty()) {
        const std::filesystem::path folder =
            scene.source.files.empty() ? "" : scene.source.files.front().parent_path();
        path = folder / (scene.source.example.value_or(scene.model->name) + ".json");
    }
    return QString::fromStdString(std::filesystem::absolute(path).replace_extension().string()) + extension;
}

void FileMenu::askToOpen(bool preview) {
    const std::string models = "*." + joined(modelExtensions(), " *.");
    const std::string filter =
        formatted("{}{} {});;All files (*)", preview ? "Models (" : "Scenes and models (*.json *.jsonc ",
                  models, uppercase(models));
    QFileDialog* dialog = makeFileDialog(
        parentWidget(),
        preview ? "Import a model's files together" : "Open a scene, or a model's files together",
        QFileInfo(suggestFile("")).path(), QString::fromStdString(filter));
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    const auto open = [this, preview](const QStringList& files) {
        const Input input{toStdStrings(files)};
        preview ? import({input.names.begin(), input.names.end()}) : parts_.session->loader().open(input);
    };
    connect(dialog, &QFileDialog::filesSelected, this, open,
            Qt::QueuedConnection);  // The dialog closes first.
    dialog->open();
}

void FileMenu::import(const std::vector<std::filesystem::path>& files) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(),
                           [](const std::filesystem::path& file) { return file.string(); });
    rememberFiles(names);
    askToImport(parentWidget(), {.source = {.files = files}}, opening(*parts_.session));
}

void FileMenu::correctImport() {
    const Scene& open = parts_.session->scene();
    ImportChoices choices{.source = open.source, .preset = open.preset, .units = open.units};
    for (const auto property : {&Material::youngsModulus, &Material::area, &Material::density}) {
        if (const std::optional<PerBar>& values = open.material.*property; values && values->size() == 1) {
            choices.material.*property = values;
        }
    }
    choices.material.element = open.material.element;
    askToImport(parentWidget(), choices, opening(*parts_.session));
}

void FileMenu::askToSave() {
    askToSaveAt(suggestFile(".json"));
}

void FileMenu::askToSaveAt(const QString& suggestion) {
    QFileDialog* dialog = makeFileDialog(parentWidget(), "Save the scene", suggestion, "Scenes (*.json)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("json");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) { saveAs(file); });
    connect(dialog, &QFileDialog::rejected, this, [this] { closesOnceSaved_ = false; });
    dialog->open();
}

/// The dialog takes the end of a name such as "Mast v1.2" for its extension.
void FileMenu::saveAs(const QString& file) {
    if (QFileInfo(file).suffix().startsWith("json", Qt::CaseInsensitive)) {
        save(file.toStdString());
    } else if (const QString whole = file + ".json"; QFileInfo::exists(whole)) {
        post(this, [this, whole] { askToSaveAt(whole); });  // The dialog asks before it replaces a file.
    } else {
        save(whole.toStdString());
    }
}

void FileMenu::save(const std::filesystem::path& path) {
    parts_.banners->withdraw("file");
    try {
        if (parts_.session->scene().model->name == newScene(2, {}).model->name) {
            parts_.session->edit("name", [&](Scene& scene) {
                scene = detached(scene);
                copyToEdit(scene.model).name = path.stem().string();
            });
        }
        Scene asShown = parts_.session->analyses().sceneInForce();
        asShown.view.camera = parts_.viewport->camera();
        parts_.session->document().save(path, asShown);
        rememberFiles({path.string()});
        if (std::exchange(closesOnceSaved_, false)) {
            QMetaObject::invokeMethod(parentWidget(), &QWidget::close, Qt::QueuedConnection);
        }
    } catch (const std::exception& error) {
        closesOnceSaved_ = false;
        parts_.banners->post("file", Banners::Tone::Error, QString("Not saved. ") + error.what());
    }
}

void FileMenu::listRecentFiles(QMenu& menu) {
    menu.clear();
    for (const QString& entry : QSettings().value("recent").toStringList()) {
        const Input input{toStdStrings(entry.split('\n'))};
        QStringList names;
        for (const QString& file : entry.split('\n')) {
            names << QFileInfo(file).fileName().replace("&", "&&");
        }
        menu.addAction(names.join(" + "), this, [this, input] { parts_.session->loader().open(input); });
    }
    if (menu.isEmpty()) {
        menu.addAction("None yet")->setEnabled(false);
    }
}

bool FileMenu::mayClose() {
    Document& document = parts_.session->document();
    if (mayLoseChanges_ || (document.unsaved().empty() && !job_.isRunning())) {
        return true;
    }
    const bool edited = document.isModified();
    QStringList losses;
    losses << (edited ? "This scene has changes that are not saved." : "")
           << (job_.isRunning() ? "An export is still running." : "");
    QStringList left;
    for (const Document::Unsaved& scene : document.leftUnsaved()) {
        left << QString::fromStdString(scene.name());
    }
    losses << (left.isEmpty() ? "" : "Changes to " + left.join(", ") + " were not saved.");
    losses.removeAll("");
    auto* box = new QMessageBox(QMessageBox::Question, "Close Swaylab?", losses.join('\n'),
                                QMessageBox::Cancel, parentWidget());
    box->setObjectName("closePrompt");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* discard = box->addButton("Close anyway", QMessageBox::DestructiveRole);
    discard->setObjectName("discard");
    QPushButton* saving = edited ? box->addButton(QMessageBox::Save) : nullptr;
    box->setDefaultButton(edited ? QMessageBox::Save : QMessageBox::Cancel);
    if (!left.isEmpty()) {
        QPushButton* back =
            box->addButton("Go back to " + QString(left.back()).replace("&", "&&"), QMessageBox::ActionRole);
        back->setObjectName("goBack");
        connect(back, &QPushButton::clicked, &document, &Document::returnToUnsaved);
    }
    connect(box, &QMessageBox::finished, this, [this, box, discard, saving, path = document.path()] {
        if (box->clickedButton() == discard) {
            mayLoseChanges_ = true;
            QMetaObject::invokeMethod(parentWidget(), &QWidget::close, Qt::QueuedConnection);
        } else if (saving != nullptr && box->clickedButton() == saving) {
            closesOnceSaved_ = true;
            path.empty() ? askToSave() : save(path);
        }
    });
    box->open();
    return false;
}

void FileMenu::startExport() {
    const AnalysisQueue& analyses = parts_.session->analyses();
    const Playback& playback = parts_.session->playback();
    const PlaybackFrame& shown = playback.frame();
    ExportSubject subject{.scene = withPulledNode(analyses.sceneInForce(), analyses.pulledNode()),
                          .shownResult = playback.shows(ShownResult::Kind::BasisVector) ||
                                                 playback.shows(ShownResult::Kind::OnPath)
                                             ? ShownResult{}
                                             : playback.shownResult(),
                          .events = shown.setup ? shown.events : std::make_shared<EventLog>(),
                          .time = shown.snapshot.title.empty() ? shown.snapshot.time : shown.latestTime,
                          .latestTime = shown.latestTime,
                          .hasBlownUp = playback.hasBlownUp(),
                          .theme = themeOf(palette()),
                          .stem = suggestFile("")};
    ViewSettings& view = subject.scene.view;
    if (analyses.setup()) {
        const Setup& setup = *analyses.setup();
        if (playback.problem()) {  // The export shows the run up to the edit that stopped it.
            subject.scene = withViewOf(setup.scene, subject.scene);
        }
        const TimeScales& loads = setup.dynamics.model->excitation.timeScales();
        subject.loadsEnd = loads.end > 0 ? defaultDuration(setup.period, loads) : 0;
        const Display display = playback.display();
        view.colourLimit = display.colourLimit;
        view.scale = display.scale;
        view.speed = display.speed;
    }
    if (subject.shownResult.loads) {
        subject.scene.loads = *subject.shownResult.loads;
    }
    view.camera = parts_.viewport->camera();
    parts_.banners->withdraw("export");
    // A web page has all the steps of a lesson, so it begins where that does.
    const Scene start =
        parts_.player->step() == LessonPlayer::introduction ? subject.scene : parts_.player->start();
    askToExport(parentWidget(), subject, program_,
                [this, scene = subject.scene, start](const ExportOptions& options) {
                    job_.start(exportFormatOf(options.file).isLive && options.events.empty() ? start : scene,
                               options);
                });
}

}  // namespace sway
