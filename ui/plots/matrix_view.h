#pragma once

#include "ui/plots/figure.h"
#include "ui/plots/matrix_painter.h"

namespace sway {

/// Shows a matrix. The wheel zooms, a drag pans, and a double click shows it whole.
class MatrixView : public Figure {
public:
    explicit MatrixView(const QString& name);

    /// Null shows the title alone. Without `nameOf`, the rows are numbered.
    void setMatrix(std::shared_ptr<const SparseMatrix> matrix, const QString& title,
                   const std::function<QString(Index)>& nameOf = {});
    [[nodiscard]] const MatrixPicture& picture() const { return picture_; }

protected:
    [[nodiscard]] Contents contents() const override;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* /*event*/) override { raster_ = {}; }
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRect square() const { return MatrixPicture::squareIn(size(), fontMetrics()); }
    [[nodiscard]] QPointF entryAt(const QPointF& position) const;
    void lookAt(const QPointF& corner, double side);
    [[nodiscard]] QString footer() const;

    MatrixPicture picture_;
    QPointF grabbed_;
    QImage raster_;  ///< It is null when it is out of date.
};

}  // namespace sway
