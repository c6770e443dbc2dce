#include "ui/window/export_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/panels/panel.h"

namespace sway {
namespace {

QString withExtension(const QString& file) {
    const QString typed = file.startsWith("~/") ? QDir::homePath() + file.mid(1) : file;
    return typed.endsWith(".mp4", Qt::CaseInsensitive) ? typed : typed + ".mp4";
}

}  // namespace

void askForVideo(QWidget* parent, const QString& suggestedFile,
                 const std::function<void(const VideoOptions&, const QString&)>& onAccept) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("exportDialog");
    dialog->setWindowTitle("Export video");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(460);

    auto* file = new QLineEdit(suggestedFile);
    file->setObjectName("videoFile");
    QAbstractButton* browse = makeButton("browse", "Browse…", "", [dialog, file] {
        const QString chosen =
            QFileDialog::getSaveFileName(dialog, "Export video", file->text(), "MP4 video (*.mp4)", nullptr,
                                         QFileDialog::DontConfirmOverwrite);
        file->setText(chosen.isEmpty() ? file->text() : chosen);
    });
    auto* size = new QComboBox;
    size->setObjectName("videoSize");
    for (const QSize& choice :
         {QSize(1280, 720), QSize(1920, 1080), QSize(3840, 2160), QSize(1080, 1080), QSize(640, 360)}) {
        size->addItem(QString("%1 × %2").arg(choice.width()).arg(choice.height()), choice);
    }
    auto* rate = new QComboBox;
    rate->addItems({"24", "25", "30", "60"});
    rate->setCurrentText("30");
    auto* length = new QDoubleSpinBox;
    length->setObjectName("videoLength");
    length->setRange(0.1, 3600);
    length->setDecimals(1);
    length->setSuffix(" s");
    length->setValue(10);
    QLabel* note = makeNote("exportNote");
    note->setText("The clip starts at time 0, with the present settings, camera, scale and speed.");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
    accept->setObjectName("export");
    accept->setDefault(true);

    auto* form = new QFormLayout(dialog);
    form->addRow("File", makeRow({file, browse}));
    form->addRow("Size", size);
    form->addRow("Frames a second", rate);
    form->addRow("Length", length);
    form->addRow(note);
    form->addRow(buttons);

    const auto checkFile = [file, accept] {
        accept->setEnabled(!file->text().trimmed().isEmpty());
        accept->setText(QFileInfo::exists(withExtension(file->text())) ? "Replace the file" : "Export");
    };
    checkFile();
    QObject::connect(file, &QLineEdit::textChanged, dialog, checkFile);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        const QSize pixels = size->currentData().toSize();
        onAccept({.format = {pixels.width(), pixels.height(), rate->currentText().toDouble()},
                  .duration = length->value()},
                 withExtension(file->text()));
        dialog->accept();
    });
    dialog->open();
}

}  // namespace sway
