#include "ui/window/export_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include "core/base/text.h"
#include "core/model/unit_labels.h"
#include "ui/panels/panel.h"
#include "ui/window/export_form.h"
#include "ui/window/export_job.h"

namespace sway {
namespace {

/// The export form beside a preview of what it would write.
class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget* parent, const ExportSubject& subject, const QString& program,
                 const std::function<void(const ExportOptions&)>& onAccept)
        : QDialog(parent),
          scene_(subject.scene),
          form_(new ExportForm(subject, [this] { refresh(); })),
          job_(program) {
        setObjectName("exportDialog");
        setWindowTitle("Export");
        setAttribute(Qt::WA_DeleteOnClose);
        preview_->setObjectName("exportPreview");
        preview_->setFixedSize(608, 342);
        preview_->setAlignment(Qt::AlignCenter);
        preview_->setTextFormat(Qt::PlainText);
        preview_->setWordWrap(true);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        accept_ = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
        accept_->setObjectName("export");
        accept_->setDefault(true);
        auto* grid = new QGridLayout(this);
        grid->addWidget(preview_, 0, 0);
        grid->addWidget(note_, 1, 0, Qt::AlignTop);
        grid->addWidget(form_, 0, 1, 2, 1);
        grid->addWidget(buttons, 2, 0, 1, 2);
        grid->setColumnMinimumWidth(1, 400);
        grid->setHorizontalSpacing(14);

        delay_.setSingleShot(true);
        delay_.setInterval(300);
        connect(&delay_, &QTimer::timeout, this, [this] { job_.start(scene_, previewOptions()); });
        connect(&job_, &ExportJob::finished, this, &ExportDialog::showPreview);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this, onAccept] {
            onAccept(form_->options());
            accept();
        });
        connect(this, &QDialog::finished, this, &ExportDialog::stopPreview);
        refresh();
    }

private:
    /// The preview is a frame from the middle of the clip.
    [[nodiscard]] ExportOptions previewOptions() const {
        ExportOptions options = form_->options();
        const double shrink = std::min(1.0, 720.0 / std::min(options.size.width, options.size.height));
        options.file = folder_.filePath("preview.png").toStdString();
        options.size = {static_cast<int>(shrink * options.size.width),
                        static_cast<int>(shrink * options.size.height)};
        options.frame = std::min(
            150LL,
            std::llround(options.framesPerSecond.value_or(0) * options.duration.value_or(0) / 2 - 0.25));
        return options;
    }

    void stopPreview() {
        delay_.stop();
        job_.abandon();
    }

    void refresh() {
        const ExportOptions options = form_->options();
        const ExportFormat& format = form_->format();
        const bool fits = !format.isPicture() || options.hasValidSize();
        const std::filesystem::path first =
            format.isSequence(options) ? numbered(options.file, 0) : options.file;
        accept_->setEnabled(fits && !options.file.empty());
        accept_->setText(!options.file.empty() && QFileInfo(first).exists() ? "Replace the file" : "Export");
        note_->setText(QString::fromStdString(describe(options)));
        stopPreview();
        if (!fits) {
            preview_->setText("Give the size as width × height, each from 16 to 4096.");
        } else if (!format.isPicture()) {
            preview_->setText(format.contents);
        } else {
            if (preview_->pixmap().isNull()) {
                preview_->setText("Rendering the preview…");
            }
            delay_.start();
        }
    }

    [[nodiscard]] std::string describe(const ExportOptions& options) const {
        const auto time = [&](double value) { return withUnit(scene_, value, Quantity::Time); };
        if (form_->format().isLive && options.events.empty()) {
            return scene_.lesson ? "The lesson from its start, with all its steps."
                                 : "The scene as it is now, from t = 0.";
        }
        if (options.shownResult.kind != ShownResult::Kind::Run) {
            return options.shownResult.isShape()
                       ? formatted("{} {}; a clip of it loops without a seam.",
                                   options.shownResult.kind == ShownResult::Kind::Buckling ? "Buckling mode"
                                                                                           : "Mode",
                                   options.shownResult.index + 1)
                       : "The static equilibrium.";
        }
        return options.duration
                   ? formatted("The run from t = {} to {}.", time(options.from),
                               time(options.from + *options.duration * options.speed.value_or(1)))
                   : formatted("The run at t = {}.", time(options.from));
    }

    void showPreview(bool failed, const QString& message) {
        if (failed) {
            preview_->setText(message.section(": ", 1));
            return;
        }
        QPixmap picture = QPixmap::fromImage(QImage(folder_.filePath("preview.png"))
                                                 .scaled(preview_->size() * devicePixelRatio(),
                                                         Qt::KeepAspectRatio, Qt::SmoothTransformation));
        picture.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(picture);
    }

    Scene scene_;
    ExportForm* form_;
    QLabel* preview_ = new QLabel;
    QLabel* note_ = makeNote("exportNote");
    QPushButton* accept_ = nullptr;
    QTemporaryDir folder_;
    QTimer delay_;
    ExportJob job_;
};

}  // namespace

void askToExport(QWidget* parent, const ExportSubject& subject, const QString& program,
                 const std::function<void(const ExportOptions&)>& onAccept) {
    (new ExportDialog(parent, subject, program, onAccept))->open();
}

}  // namespace sway
