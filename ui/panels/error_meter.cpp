#include "ui/panels/error_meter.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "core/analysis/comparison.h"

namespace sway {

ErrorMeter::ErrorMeter() {
    setObjectName("errorMeter");
    setMinimumWidth(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setToolTip(
        "The error of the basis and of the time step, in the strain-energy norm, over the last two periods.\n"
        "It is an estimate, not a bound.");
}

void ErrorMeter::setError(std::optional<double> error, const QString& absence) {
    const QString text =
        error ? (*error <= 1 ? "≈ " : "") + QString::fromStdString(formatEstimate(*error)) : absence;
    if (text != text_) {
        error_ = error;
        text_ = text;
        update();
    }
}

void ErrorMeter::paintEvent(QPaintEvent* /*event*/) {
    constexpr int decades = 5;
    QPainter painter(this);
    if (!error_) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignVCenter, text_);
        return;
    }
    const std::size_t grade =
        *error_ < ErrorEstimate::goodEnough ? 0 : (*error_ < ErrorEstimate::worthWarning ? 1 : 2);
    const int line = fontMetrics().height();
    painter.drawText(QRect(0, 0, width(), line), Qt::AlignRight, text_);

    const QRectF bar(0, 0.25 * line, width() - fontMetrics().horizontalAdvance("≈ 0.00088%") - 4,
                     0.55 * line);
    const double part = std::clamp(1 + std::log10(*error_) / decades, 0.0, 1.0);
    painter.fillRect(bar, palette().base());
    painter.fillRect(QRectF(bar.topLeft(), QSizeF(part * bar.width(), bar.height())),
                     QColor(std::array<QRgb, 3>{0x3fc985, 0xf0b030, 0xff6b5e}.at(grade)));

    QFont small = font();
    small.setPixelSize(fontInfo().pixelSize() - 2);
    painter.setFont(small);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, std::array{"good", "fair", "poor"}.at(grade));
    for (int mark = 1; const char* label : {"0.01%", "0.1%", "1%", "10%"}) {
        const double x = std::round(bar.width() * mark++ / decades);
        painter.fillRect(QRectF(x, bar.top(), 1, bar.height() + 2), palette().mid());
        if (painter.fontMetrics().horizontalAdvance(label) < bar.width() / decades - 2 || mark % 2 == 1) {
            painter.drawText(QRectF(x - 30, 0, 60, height()), Qt::AlignHCenter | Qt::AlignBottom, label);
        }
    }
}

QSize ErrorMeter::sizeHint() const {
    return {minimumWidth(), 2 * fontMetrics().height() - 3};
}

void ErrorMeter::follow(const Playback& playback, bool prefersTrueError) {
    const PlaybackFrame& shown = playback.frame();
    if (shown.setup && shown.setup->isQualitative()) {
        setError({}, shown.setup->structure->isUnderbraced() ? "no estimate: it is underbraced"
                                                             : "no estimate: K is singular");
    } else if (!playback.shows(ShownResult::Kind::Run)) {
        setError({}, "only for the run");
    } else if (const std::optional<Errors>& errors = shown.snapshot.readings.errors;
               prefersTrueError && errors && shown.setup->reference) {
        setError(errors->force.relative(), "");
        text_.remove("≈ ");
    } else {
        setError(playback.problem() ? std::nullopt : shown.snapshot.readings.estimate, "–");
    }
}

}  // namespace sway
