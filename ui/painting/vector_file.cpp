#include "ui/painting/vector_file.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/installation.h"

namespace sway {

QFont printFont() {
    [[maybe_unused]] static const int added = QFontDatabase::addApplicationFont(
        QString::fromStdString((installationFolder() / "fonts" / "DejaVuSans.ttf").string()));
    QFont font("DejaVu Sans");
    font.setHintingPreference(QFont::PreferNoHinting);  // A page has no pixels to fit the letters to.
    font.setFeature("liga", 0);  // A search for "Eiffel" would miss the word with a ligature.
    return font;
}

QSize parseSize(const QString& text) {
    static const QRegularExpression form(
        R"(^\s*(\d+(?:\.\d+(?=.*mm))?)(?:\s*[xX×*,]\s*|\s+)(\d+(?:\.\d+(?=.*mm))?)\s*(mm)?\s*\z)");
    const QRegularExpressionMatch sides = form.match(text);
    const double pixels = sides.hasCaptured(3) ? 96 / 25.4 : 1;
    const auto sideOf = [&](int part) {
        return qRound(std::min(pixels * sides.captured(part).toDouble(), 1e6));
    };
    return {sideOf(1), sideOf(2)};
}

std::string vectorFile(const std::string& extension, const QSize& size, const std::string& title,
                       const std::function<void(QPainter&)>& paint) {
    constexpr int pixelsPerInch = 96;
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const auto paintOn = [&](auto& device) {
        device.setTitle(QString::fromStdString(title));
        device.setResolution(pixelsPerInch);
        QPainter painter(&device);
        painter.setFont(printFont());
        paint(painter);
    };
    if (extension == ".pdf") {
        QPdfWriter page(&bytes);
        page.setCreator("Swaylab");
        page.setPageSize(QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        page.setPageMargins({});
        paintOn(page);
    } else {
        QSvgGenerator drawing(QSvgGenerator::SvgVersion::Svg11);  // This version can clip.
        drawing.setOutputDevice(&bytes);
        drawing.setSize(size);
        drawing.setViewBox(QRect({}, size));
        paintOn(drawing);
    }
    return bytes.data().toStdString();
}

}  // namespace sway
