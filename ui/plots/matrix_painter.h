#pragma once

#include <QImage>
#include <QPalette>
#include <functional>
#include <memory>

#include "core/linalg/matrix.h"

class QFontMetrics;

namespace sway {

/// A part of a symmetric matrix as a picture: its entries' signs and sizes, a key to their colours, and their
/// values once they are large enough to write.
struct MatrixPicture {
    std::shared_ptr<const SparseMatrix> matrix;  ///< If it is null, only the title is drawn.
    QString title;
    std::function<QString(Index)> nameOf;  ///< It names a row, as "5x".
    double largest = 0;
    QRectF window;  ///< These rows and columns are in view.

    /// Where the entries go on a page of this size.
    [[nodiscard]] static QRect squareIn(const QSize& page, const QFontMetrics& font);

    /// Each pixel shows the largest entry that falls on it.
    [[nodiscard]] QImage raster(int side, const QPalette& palette) const;

    /// `raster` is that of its square.
    void paint(QPainter& painter, const QSize& page, const QPalette& palette, const QImage& raster,
               const QString& footer) const;
};

}  // namespace sway
