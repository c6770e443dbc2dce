#include "ui/window/file_menu.h"

#include <QFileDialog>

#include "core/io/model_files.h"
#include "core/model/examples/examples.h"
#include "core/model/text.h"
#include "ui/import/import_dialog.h"
#include "ui/window/export_dialog.h"

namespace sway {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QString& start,
                            const QString& filter) {
    auto* dialog = new QFileDialog(parent, title, start, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

}  // namespace

FileMenu::FileMenu(const Parts& parts, const QString& program, QWidget* parent)
    : QMenu("&File", parent),
      parts_(parts),
      video_(program),
      exportActivity_(new Activity("exporting", [this] { video_.cancel(); })) {
    addAction("&Open…", QKeySequence::Open, this, [this] { askToOpen(false); })->setObjectName("open");
    addAction("&Import with a preview…", Qt::CTRL | Qt::Key_I, this, [this] {
        askToOpen(true);
    })->setObjectName("import");
    QAction* correct = addAction("&Correct the import…", this, &FileMenu::correctImport);
    connect(parts.session, &Session::modelChanged, this,
            [this, correct] { correct->setEnabled(!parts_.session->scene().source.files.empty()); });
    QMenu* exampleMenu = addMenu("Open an e&xample");
    for (const std::string& name : exampleNames()) {
        exampleMenu->addAction(QString::fromStdString(name), this,
                               [this, name] { parts_.session->open({.names = {name}}); });
    }
    addSeparator();
    addAction("&Save scene", QKeySequence::Save, this, [this] {
        const std::filesystem::path& path = parts_.session->document().path();
        path.empty() ? askToSave() : save(path);
    })->setObjectName("save");
    addAction("Save scene &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, &FileMenu::askToSave);
    QAction* exportVideo = addAction("&Export video…", Qt::CTRL | Qt::Key_E, this, &FileMenu::askToExport);
    exportVideo->setObjectName("exportVideo");
    addSeparator();
    addAction("&Quit", Qt::CTRL | Qt::Key_Q, parent, &QWidget::close);

    connect(&video_, &VideoJob::progressed, this,
            [this, exportVideo](const QString& activity, double fraction) {
                exportVideo->setEnabled(false);
                exportActivity_->setBusy(true);
                exportActivity_->setProgress(activity, fraction);
            });
    connect(&video_, &VideoJob::finished, this, [this, exportVideo](bool failed, const QString& message) {
        exportVideo->setEnabled(true);
        exportActivity_->setBusy(false);
        parts_.banners->post("export", failed ? Banners::Tone::Error : Banners::Tone::Note, message);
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
    connect(
        dialog, &QFileDialog::filesSelected, this,
        [this, preview](const QStringList& files) {
            Input input;
            for (const QString& file : files) {
                input.names.push_back(file.toStdString());
            }
            preview ? import({input.names.begin(), input.names.end()}) : parts_.session->open(input);
        },
        Qt::QueuedConnection);  // once this dialog has closed
    dialog->open();
}

void FileMenu::import(const std::vector<std::filesystem::path>& files) {
    askToImport(parentWidget(), {.source = {.files = files}},
                [this](const Scene& scene) { parts_.session->start(scene, {}); });
}

void FileMenu::correctImport() {
    const Scene& open = parts_.session->scene();
    ImportChoices choices{.source = open.source, .preset = open.preset, .units = open.units};
    for (const auto property : {&Material::youngsModulus, &Material::area, &Material::density}) {
        if (const std::optional<PerBar>& values = open.material.*property; values && values->size() == 1) {
            choices.material.*property = values;
        }
    }
    askToImport(parentWidget(), choices, [this](const Scene& scene) { parts_.session->start(scene, {}); });
}

void FileMenu::askToSave() {
    QFileDialog* dialog =
        makeFileDialog(parentWidget(), "Save the scene", suggestFile(".json"), "Scenes (*.json)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("json");
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& file) { save(file.toStdString()); });
    dialog->open();
}

void FileMenu::save(const std::filesystem::path& path) {
    parts_.banners->withdraw("file");
    try {
        parts_.session->document().save(path, parts_.viewport->camera());
    } catch (const std::exception& error) {
        parts_.banners->post("file", Banners::Tone::Error, QString("Not saved. ") + error.what());
    }
}

void FileMenu::askToExport() {
    parts_.banners->withdraw("export");
    askForVideo(parentWidget(), suggestFile(".mp4"),
                [this](const VideoOptions& options, const QString& file) {
                    Scene scene = parts_.session->scene();
                    if (parts_.session->setup()) {
                        const Display display = parts_.session->display();
                        scene.view.colourLimit = display.colourLimit;
                        scene.view.scale = display.scale;
                        scene.view.speed = display.speed;
                    }
                    scene.view.camera = parts_.viewport->camera();
                    video_.start(scene, options, file);
                });
}

}  // namespace sway
