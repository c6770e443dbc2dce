#include "ui/plots/matrix_painter.h"

#include <QPainter>

#include "core/base/text.h"
#include "ui/panels/look.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

constexpr int shownDecades = 6;

/// Orange if positive, blue if negative, and fainter with each decade below the largest.
QColor colourOf(double value, double largest, const QPalette& palette) {
    const QColor base = palette.color(QPalette::Base);
    if (value == 0) {
        return base;
    }
    const double strength =
        0.1 +
        0.9 * std::pow(std::clamp(1 + std::log10(std::abs(value) / largest) / shownDecades, 0.0, 1.0), 1.5);
    const Colour& full = paletteOf(themeOf(palette)).diagrams.at(value > 0 ? 0 : 1);
    const auto [red, green, blue] = mixed({base.redF(), base.greenF(), base.blueF()}, full, strength);
    return {qRound(255 * red), qRound(255 * green), qRound(255 * blue)};
}

QString entryText(double value) {
    return QString::fromStdString(
        withTrueMinus(formatNumber(value, std::abs(value) >= 10 && std::abs(value) < 1e3 ? 3 : 2)));
}

void paintKey(QPainter& painter, const QRect& square, const QPalette& palette, double largest) {
    const int line = painter.fontMetrics().height();
    const double height = std::min(square.height() / 5.0, 1.5 * line);
    double top = square.center().y() - 2.5 * height;
    for (const double part : {1.0, 1e-3, 0.0, -1e-3, -1.0}) {
        const QRectF patch(square.right() + 8, top, 0.7 * line, height);
        painter.fillRect(patch, colourOf(part * largest, largest, palette));
        painter.drawText(patch.adjusted(line, 0, 5 * line, 0), Qt::AlignVCenter, entryText(part * largest));
        top += height;
    }
}

/// Names as many rows and columns as have room, and writes the entries if they do.
void paintText(QPainter& painter, const QRect& square, const QPalette& palette,
               const MatrixPicture& picture) {
    const QRectF& window = picture.window;
    const double cell = square.width() / window.width();
    const QFontMetrics font = painter.fontMetrics();
    const auto placeOf = [&](Index row, Index column) {
        return QRectF(square.topLeft() + (QPointF(column, row) - window.topLeft()) * cell,
                      QSizeF(cell, cell));
    };
    const auto rangeOf = [&](double from, double to) {
        return std::pair(static_cast<Index>(from), std::min<Index>(picture.matrix->rows(), std::ceil(to)));
    };
    const auto [top, bottom] = rangeOf(window.top(), window.bottom());
    const auto [left, right] = rangeOf(window.left(), window.right());
    const auto strideFor = [&](double room) { return static_cast<Index>(std::ceil(room / cell)); };
    for (Index row = top; row < bottom; row += strideFor(0.85 * font.height())) {
        const double middle = placeOf(row, 0).center().y();
        painter.drawText(QRectF(square.left() - 4, middle, 0, 0),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         square.contains(square.left(), qRound(middle)) ? picture.nameOf(row) : "");
    }
    for (Index column = left; column < right;
         column += strideFor(font.horizontalAdvance(picture.nameOf(right - 1)) + 6)) {
        const double middle = placeOf(0, column).center().x();
        painter.drawText(QRectF(middle, square.top() - 1, 0, 0),
                         Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip,
                         square.contains(qRound(middle), square.top()) ? picture.nameOf(column) : "");
    }

    painter.setClipRect(square);
    for (Index row = top; row < bottom && cell >= 3 * font.height(); ++row) {
        for (Index column = left; column < right; ++column) {
            const double value = picture.matrix->coeff(row, column);
            painter.setPen(qGray(colourOf(value, picture.largest, palette).rgb()) > 135 ? Qt::black
                                                                                        : Qt::white);
            painter.drawText(
                placeOf(row, column), Qt::AlignCenter,
                entryText(std::abs(value) < 1e-13 * picture.largest ? 0 : value));  // That much is rounding.
        }
    }
    painter.setClipping(false);
}

}  // namespace

QRect MatrixPicture::squareIn(const QSize& page, const QFontMetrics& font) {
    const int line = font.height();
    const int left = 2 * line;
    const int right = 5 * line;
    const int side = std::max(8, std::min(page.width() - left - right, page.height() - 3 * line - 8));
    return {left + (page.width() - left - right - side) / 2, 2 * line + 4, side, side};
}

QImage MatrixPicture::raster(int side, const QPalette& palette) const {
    const double perEntry = side / window.width();
    Matrix shown = Matrix::Zero(side, side);
    const auto pixels = [&](Index entry, double origin) {
        const auto first = static_cast<int>(std::floor((static_cast<double>(entry) - origin) * perEntry));
        const int width =
            perEntry >= 5 ? static_cast<int>(perEntry) - 1 : static_cast<int>(std::ceil(perEntry));
        return std::pair(std::max(first, 0), std::min(first + width, side));
    };
    for (auto column = static_cast<Index>(window.left());
         column < std::min<Index>(matrix->cols(), std::ceil(window.right())); ++column) {
        const auto [left, right] = pixels(column, window.left());
        for (SparseMatrix::InnerIterator entry(*matrix, column); entry; ++entry) {
            const auto [top, bottom] = pixels(entry.index(), window.top());
            for (int x = left; x < right; ++x) {
                for (int y = top; y < bottom; ++y) {
                    shown(y, x) =
                        std::abs(entry.value()) > std::abs(shown(y, x)) ? entry.value() : shown(y, x);
                }
            }
        }
    }
    QImage image(side, side, QImage::Format_RGB32);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.setPixelColor(x, y, colourOf(shown(y, x), largest, palette));
        }
    }
    return image;
}

void MatrixPicture::paint(QPainter& painter, const QSize& page, const QPalette& palette, const QImage& raster,
                          const QString& footer) const {
    const int line = painter.fontMetrics().height();
    const QRect square = squareIn(page, painter.fontMetrics());
    painter.fillRect(QRect({}, page), palette.window());
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(QRect(0, 0, page.width(), matrix ? line + 4 : page.height()), Qt::AlignCenter, title);
    if (!matrix) {
        return;
    }
    painter.drawImage(square, raster);
    painter.setPen(palette.color(QPalette::PlaceholderText));
    painter.drawText(QRect(0, square.bottom() + 3, page.width(), line), Qt::AlignCenter, footer);
    QFont small = painter.font();
    small.setPixelSize(std::max(10, small.pixelSize() * 4 / 5));
    painter.setFont(small);
    paintKey(painter, square, palette, largest);
    paintText(painter, square, palette, *this);
}

}  // namespace sway
