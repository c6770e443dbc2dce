#include "ui/panels/end_force_table.h"

#include <QGridLayout>
#include <algorithm>

#include "ui/panels/widgets.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

constexpr std::array endForceNames{"N", "Vy", "Vz", "T", "My", "Mz"};

}  // namespace

EndForceTable::EndForceTable() {
    setToolTip(
        "Tension is positive. A positive Mz stretches the member's side of −y, which in a beam drawn from "
        "left "
        "to right is its underside.\nEach shear is the slope of its bending moment.");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    const auto addRow = [&](Row& row, int place, const QString& name) {
        for (int column = 0; column < 3; ++column) {
            row.at(column) = makeLabel(name + std::array{"", " start", " end"}.at(column));
            row.at(column)->setAlignment(column == 0 ? Qt::AlignLeft : Qt::AlignRight);
            grid->addWidget(row.at(column), place, column);
            grid->setColumnStretch(column, 1);  // The numbers must not move the columns as they change.
        }
    };
    addRow(heading_, 0, "endForces");
    for (int motion = 0; motion < 6; ++motion) {
        addRow(rows_.at(motion), 1 + motion, endForceNames.at(motion));
    }
}

void EndForceTable::setForces(const Scene& scene, const Display& display, int member,
                              const std::array<SectionForces, 2>& ends, double rounding) {
    const Truss& truss = scene.truss();
    const double length = norm(truss.span(member));
    double largest = 0;
    for (int end = 0; end < 2; ++end) {
        heading_.at(1 + end)->setText(qFormatted("Node {}", truss.numberOf(truss.bars()[member].at(end))));
        largest = std::max({largest, norm(ends.at(end).force), norm(ends.at(end).moment) / length});
    }
    for (int motion = 0; motion < 6; ++motion) {
        const bool isMoment = motion >= 3;
        const ShownUnit unit = unitFor(scene, display, isMoment ? Quantity::Moment : Quantity::Force,
                                       largest * (isMoment ? length : 1));
        const std::string name = std::string(endForceNames.at(motion)).substr(0, truss.dimension() - 1);
        const Row& row = rows_.at(motion);
        row[0]->setText(QString::fromStdString(unit.symbol.empty() ? name : name + " (" + unit.symbol + ")"));
        for (int end = 0; end < 2; ++end) {
            const double value = (isMoment ? ends.at(end).moment : ends.at(end).force)[motion % 3];
            const bool isRounding =
                std::abs(value) < std::max(roundingShare * largest, rounding) * (isMoment ? length : 1);
            const double sign = motion == 1 ? -1 : 1;  // The slope of Mz is −Vy.
            row.at(1 + end)->setText(QString::fromStdString(
                withTrueMinus(formatNumber(isRounding ? 0 : sign * unit.factor * value, 3))));
        }
        for (QLabel* cell : row) {
            cell->setVisible(allMotions(truss.dimension())[motion]);
        }
    }
}

}  // namespace sway
