#pragma once

#include <algorithm>

#include "core/linalg/matrix.h"

namespace sway {

/// Up to eight columns stored row by row, so that one entry of a sparse matrix serves them all at once.
constexpr int panelWidth = 8;
using Panel = Eigen::Matrix<double, Eigen::Dynamic, panelWidth, Eigen::RowMajor>;
using PanelRow = Eigen::Matrix<double, 1, panelWidth>;

/// Applies `transform(Panel&)` to the columns of `x`, eight at a time.
template <class Transform>
Matrix byPanels(const ConstMatrixRef& x, const Transform& transform) {
    Matrix result(x.rows(), x.cols());
    Panel panel(x.rows(), panelWidth);
    for (Index first = 0; first < x.cols(); first += panelWidth) {
        const Index width = std::min<Index>(panelWidth, x.cols() - first);
        panel.leftCols(width) = x.middleCols(first, width);
        panel.rightCols(panelWidth - width).setZero();
        transform(panel);
        result.middleCols(first, width) = panel.leftCols(width);
    }
    return result;
}

}  // namespace sway
