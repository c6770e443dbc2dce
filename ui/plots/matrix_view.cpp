#include "ui/plots/matrix_view.h"

#include <QCursor>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "core/base/text.h"

namespace sway {

MatrixView::MatrixView(const QString& name) : Figure(name) {
    setMinimumSize(120, 120);
    setToolTip("The wheel zooms, a drag pans, and a double click shows all.");
}

void MatrixView::setMatrix(std::shared_ptr<const SparseMatrix> matrix, const QString& title,
                           const std::function<QString(Index)>& nameOf) {
    picture_.title = title;
    picture_.nameOf = nameOf ? nameOf : [](Index row) { return QString::number(row + 1); };
    if (std::shared_ptr<const SparseMatrix>& shown = picture_.matrix; matrix != shown) {
        const bool sameSize = matrix && shown && matrix->rows() == shown->rows();
        shown = matrix && matrix->nonZeros() > 0 ? std::move(matrix) : nullptr;
        picture_.largest = shown ? shown->coeffs().abs().maxCoeff() : 0;
        lookAt(picture_.window.topLeft(), sameSize ? picture_.window.width() : HUGE_VAL);
    }
    setCanSave(picture_.matrix != nullptr);
    update();
}

void MatrixView::lookAt(const QPointF& corner, double side) {
    const auto size = static_cast<double>(picture_.matrix ? picture_.matrix->rows() : 1);
    side = std::clamp(side, std::min(2.0, size), size);
    picture_.window = {std::clamp(corner.x(), 0.0, size - side), std::clamp(corner.y(), 0.0, size - side),
                       side, side};
    raster_ = {};
    update();
}

QPointF MatrixView::entryAt(const QPointF& position) const {
    return picture_.window.topLeft() +
           (position - square().topLeft()) * picture_.window.width() / square().width();
}

QString MatrixView::footer() const {
    const QPointF mouse = mapFromGlobal(QCursor::pos());
    if (!picture_.matrix || !underMouse() || !square().contains(mouse.toPoint())) {
        return "";
    }
    const auto row = std::min(static_cast<Index>(entryAt(mouse).y()), picture_.matrix->rows() - 1);
    const auto column = std::min(static_cast<Index>(entryAt(mouse).x()), picture_.matrix->rows() - 1);
    return QString("(%1, %2) = %3")
        .arg(picture_.nameOf(row), picture_.nameOf(column),
             QString::fromStdString(formatNumber(picture_.matrix->coeff(row, column), 5)));
}

Figure::Contents MatrixView::contents() const {
    return {picture_.title,
            [picture = picture_](QPainter& painter, const QSize& size, const QPalette& palette) {
                const int side = MatrixPicture::squareIn(size, painter.fontMetrics()).width();
                picture.paint(painter, size, palette, picture.raster(std::min(3 * side, 2000), palette), "");
            },
            [picture = picture_] {
                std::string text = "row,column,value\n";
                for (Index column = 0; column < picture.matrix->cols(); ++column) {
                    for (SparseMatrix::InnerIterator entry(*picture.matrix, column); entry; ++entry) {
                        text += formatted("{},{},{}\n", entry.index() + 1, column + 1, entry.value());
                    }
                }
                return text;
            }};
}

void MatrixView::paintEvent(QPaintEvent* /*event*/) {
    if (picture_.matrix && raster_.size() != square().size()) {
        raster_ = picture_.raster(square().width(), palette());
    }
    QPainter painter(this);
    picture_.paint(painter, size(), palette(), raster_, footer());
}

void MatrixView::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(0.996, event->angleDelta().y());
    QPointF fixed = entryAt(event->position());
    if (std::abs(fixed.x() - fixed.y()) < 0.1 * picture_.window.width() && picture_.window.width() > 100) {
        // Nearly all of a large sparse matrix is empty, so a zoom near the diagonal stays on it.
        picture_.window.translate(0, fixed.x() - fixed.y());
        fixed.setY(fixed.x());
    }
    const double side = std::max(picture_.window.width() * factor, 2.0);
    lookAt(fixed + (picture_.window.topLeft() - fixed) * side / picture_.window.width(), side);
}

void MatrixView::mousePressEvent(QMouseEvent* event) {
    grabbed_ = entryAt(event->position());
}

void MatrixView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        lookAt(picture_.window.topLeft() + grabbed_ - entryAt(event->position()), picture_.window.width());
    }
    update();
}

void MatrixView::mouseDoubleClickEvent(QMouseEvent* event) {
    lookAt({}, HUGE_VAL);
    mousePressEvent(event);
}

}  // namespace sway
