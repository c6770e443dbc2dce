#include "ui/window/export_form.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>

#include "ui/painting/vector_file.h"
#include "ui/panels/panel.h"

namespace sway {
namespace {

QString extensionFor(const ExportFormat& format) {
    return QString::fromStdString(format.extension);
}

/// The place in the register of the format with the file's extension; negative if there is none.
int formatOf(const QString& file) {
    const auto found = std::ranges::find_if(exportFormats(), [&](const ExportFormat& format) {
        return file.endsWith(extensionFor(format), Qt::CaseInsensitive);
    });
    return found == exportFormats().end() ? -1 : static_cast<int>(found - exportFormats().begin());
}

QString stemOf(const QString& file) {
    return formatOf(file) < 0 ? file : file.left(file.lastIndexOf('.'));
}

}  // namespace

ExportForm::ExportForm(ExportSubject subject, std::function<void()> onEdit)
    : subject_(std::move(subject)), form_(makeForm(this)), speed_(subject_.scene.view.speed.value_or(1)) {
    addFile();
    addTiming();
    addStyle();
    chooseKind();
    onEdit_ = std::move(onEdit);
}

QComboBox* ExportForm::choice(const QString& name, const QStringList& items) {
    return makeChoice(name, items, [this](int) { edited(); });
}

QCheckBox* ExportForm::tick(const QString& name, const QString& text, const QString& tip) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setToolTip(tip);
    connect(box, &QCheckBox::clicked, this, &ExportForm::edited);
    form_->addRow(box);
    return box;
}

void ExportForm::addFile() {
    kind_ = makeChoice("exportFormat", {}, [this](int) { chooseKind(); });
    for (int index = 0; const ExportFormat& offered : exportFormats()) {
        if (offered.isImage()) {
            kind_->addItem(offered.stillLabel, index);
        }
        if (offered.label != nullptr) {
            kind_->addItem(offered.label, index);
        }
        ++index;
    }
    file_ = new QLineEdit(subject_.stem);
    file_->setObjectName("exportFile");
    connect(file_, &QLineEdit::textChanged, this, [this](const QString& file) {
        if (const int typed = formatOf(file); typed >= 0 && typed != kind_->currentData()) {
            kind_->setCurrentIndex(kind_->findData(typed));
            chooseKind();
        }
        edited();
    });
    QAbstractButton* browse = makeButton("browse", "Browse…", "", [this] {
        const QString chosen =
            QFileDialog::getSaveFileName(this, "Export", file_->text(), "*" + extensionFor(format()), nullptr,
                                         QFileDialog::DontConfirmOverwrite);
        file_->setText(chosen.isEmpty() ? file_->text() : chosen);
    });
    size_ = choice("exportSize",
                   {"1280 × 720", "1920 × 1080", "3840 × 2160", "1080 × 1080", "640 × 360", "170 × 110 mm"});
    size_->setEditable(true);
    size_->setToolTip("Type any size, in mm or in up to 4096 pixels a side");
    connect(size_->lineEdit(), &QLineEdit::editingFinished, this, &ExportForm::edited);
    form_->addRow("Format", kind_);
    form_->addRow("File", makeRow({file_, browse}));
    form_->addRow("Size", size_);
}

void ExportForm::addTiming() {
    const auto field = [this](const QString& name, const Range& range, double& value) {
        return new NumberField(name, range, [this, &value](double typed) {
            value = typed;
            edited();
        });
    };
    rate_ = choice("exportRate", {});
    fromField_ = field("exportFrom", nonNegativeRange, from_);
    fromField_->setToolTip("In simulated time");
    speedField_ = field("exportSpeed", positiveRange, speed_);
    speedField_->setToolTip("Simulated time for each second of the clip; 1 is real time");
    length_ = new QDoubleSpinBox;
    length_->setObjectName("exportLength");
    length_->setRange(0.1, 3600);
    length_->setDecimals(1);
    length_->setSuffix(" s");
    const double usual =
        subject_.shownResult.isShape() ? 4 : std::max(10.0, std::ceil(subject_.loadsEnd / speed_));
    length_->setValue(
        subject_.hasBlownUp ? std::min(usual, std::floor(10 * subject_.latestTime / speed_) / 10) : usual);
    connect(length_, &QDoubleSpinBox::valueChanged, this, &ExportForm::edited);
    form_->addRow("Frames a second", rate_);
    form_->addRow("From t =", fromField_);
    form_->addRow("Length", length_);
    form_->addRow("Speed ×", speedField_);
    replay_ = tick("exportReplay", "With what I changed while it played",
                   "Slider moves, edits, gusts and ghosts, each at its time. Otherwise the present settings "
                   "hold from time 0.");
    replay_->setChecked(subject_.events && subject_.events->size() > 2);  // more than its start
    replay_->setEnabled(replay_->isChecked());
    if (!subject_.events) {
        replay_->setText("This run has too many changes to replay");
    }
}

void ExportForm::addStyle() {
    camera_ = choice("exportCamera",
                     {"Fixed, as in the window", "Turntable, a quarter turn", "Turntable, a whole turn"});
    theme_ = choice("exportTheme", {"Dark", "Light"});
    theme_->setCurrentIndex(static_cast<int>(subject_.theme));
    title_ = new QLineEdit(QString::fromStdString(subject_.scene.lesson ? subject_.scene.lesson->title
                                                                        : subject_.scene.model->name));
    title_->setObjectName("exportTitle");
    connect(title_, &QLineEdit::textEdited, this, &ExportForm::edited);
    form_->addRow("Camera", camera_);
    form_->addRow("Theme", theme_);
    form_->addRow("Title", title_);
    const ShownCaptions& shown = subject_.scene.view.captions;
    title_->setPlaceholderText("None");
    title_->setText(shown.title ? title_->text() : "");
    colourBar_ = tick("exportColourBar", "Colour bar", "");
    colourBar_->setChecked(shown.colourBar);
    notes_ = tick("exportNotes", "Time, scales and notes",
                  "Without them, nobody can tell how much the motion is magnified");
    notes_->setChecked(shown.notes);
    inset_ = tick("exportInset", "Inset plot of the probe",
                  "The first pinned node or bar, or else the node that moves most");
    transparent_ = tick("exportTransparent", "Transparent background",
                        "Choose the theme that suits the slide behind it");
}

const ExportFormat& ExportForm::format() const {
    return exportFormats().at(kind_->currentData().toInt());
}

bool ExportForm::isStill() const {
    return kind_->currentText() == format().stillLabel;
}

void ExportForm::chooseKind() {
    // A replay would turn a web page into a recording, so that waits to be asked for.
    if (std::exchange(wasLive_, format().isLive) != format().isLive) {
        replay_->setChecked(replay_->isEnabled() && !format().isLive);
    }
    rate_->clear();
    for (const int rate : format().rates) {
        rate_->addItem(QString::number(rate));
    }
    rate_->setCurrentText(QString::number(format().usualRate));
    // The size follows the format for as long as it is some format's usual one.
    const auto sizeText = [](const ExportFormat& of) {
        return QString("%1 × %2").arg(of.usualSize.width).arg(of.usualSize.height);
    };
    if (std::ranges::count(exportFormats(), size_->currentText(), sizeText) > 0) {
        size_->setCurrentText(sizeText(format()));
    }
    // A clip shows what has just been seen, unless that is only the calm after the loads, or goes on from
    // where the timeline was left.
    const bool isCalm = replay_->isChecked() && subject_.events->back()->time < subject_.loadsEnd;
    const bool fromHere = isStill() || subject_.time < subject_.latestTime;
    const bool justSeen = ((replay_->isChecked() && !isCalm) || subject_.hasBlownUp) && format().isPicture();
    from_ = justSeen ? std::max(0.0, subject_.time - length_->value() * speed_) : 0;
    from_ = fromHere ? subject_.time : from_;
    if (!file_->text().endsWith(extensionFor(format()), Qt::CaseInsensitive)) {
        file_->setText(stemOf(file_->text()) + extensionFor(format()));
    }
    edited();
}

void ExportForm::edited() {
    const bool picture = format().isPicture();
    const bool isRun =
        format().isTable || format().isLive || subject_.shownResult.kind == ShownResult::Kind::Run;
    const std::initializer_list<std::pair<QWidget*, bool>> rows{
        {size_, picture},
        {rate_, !isStill() && !format().isTable && !format().isLive},
        {fromField_, isRun && !format().isLive},
        {length_, !isStill()},
        {speedField_, isRun && !isStill()},
        {replay_, isRun && format().whyNoReplay.empty()},
        {camera_, picture && !isStill()},
        {theme_, !format().isData() && !format().isForPrint},
        {title_, !format().isData()},
        {colourBar_, picture},
        {notes_, picture},
        {inset_, picture && isRun && !isStill()},
        {transparent_, format().isImage()}};
    for (const auto& [field, applies] : rows) {
        form_->setRowVisible(field, applies);
    }
    fromField_->setValue(from_);
    speedField_->setValue(speed_);
    if (onEdit_) {
        onEdit_();
    }
}

ExportOptions ExportForm::options() const {
    const auto shown = [this](QWidget* field) { return form_->isRowVisible(field); };
    const auto ticked = [&](QCheckBox* box) { return shown(box) && box->isChecked(); };
    const QString typed =
        file_->text().startsWith("~/") ? QDir::homePath() + file_->text().mid(1) : file_->text();
    const QSize size = parseSize(size_->currentText());
    return {.file = stemOf(typed).trimmed().isEmpty()
                        ? ""
                        : (stemOf(typed) + extensionFor(format())).toStdString(),
            .size = {size.width(), size.height()},
            .framesPerSecond = shown(rate_) ? std::optional(rate_->currentText().toDouble()) : std::nullopt,
            .duration = shown(length_) ? std::optional(length_->value()) : std::nullopt,
            .from = shown(fromField_) ? from_ : 0,
            .speed = speed_,
            .turntable = shown(camera_) ? std::array{0.0, 90.0, 360.0}.at(camera_->currentIndex()) : 0,
            .shownResult = shown(fromField_) || format().isLive ? ShownResult{} : subject_.shownResult,
            .title = shown(title_) ? std::optional(title_->text().toStdString()) : std::nullopt,
            .theme = format().isForPrint ? Theme::Light : static_cast<Theme>(theme_->currentIndex()),
            .inset = ticked(inset_),
            .transparent = ticked(transparent_),
            .captions = ShownCaptions{true, colourBar_->isChecked(), notes_->isChecked(),
                                      subject_.scene.view.captions.diagnostics},
            .events = ticked(replay_) ? *subject_.events : EventLog{}};
}

}  // namespace sway
