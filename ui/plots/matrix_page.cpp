#include <utility>

#include "core/analysis/stiffness_per_radian.h"
#include "ui/plots/matrix_view.h"
#include "ui/plots/pages.h"

namespace sway {
namespace {

/// Names a row by its node and its direction, as "5x" or "5rz". The last rows of a frame are inside its
/// members.
std::function<QString(Index)> namesOfRows(const std::shared_ptr<const Assembly>& assembly) {
    return [assembly](Index row) {
        const DofLayout& layout = assembly->layout();
        const Index translations = layout.dimension() * layout.nodeCount();
        const int rotations = 3 - layout.firstRotationAxis();
        const bool turns = row >= translations;
        const Index node = turns ? (row - translations) / rotations : row / layout.dimension();
        const Index axis =
            turns ? 3 - rotations + (row - translations) % rotations : row % layout.dimension();
        return node < layout.nodeCount()
                   ? qFormatted("{}{}{}", assembly->truss().numberOf(static_cast<int>(node)),
                                turns ? "r" : "", "xyz"[axis])
                   : "inner";
    };
}

/// ΦᵀMΦ and ΦᵀKΦ, for modes of unit mass. A mode without mass has unit stiffness.
std::array<std::shared_ptr<const SparseMatrix>, 2> modalMatricesOf(const ModalForm& modes) {
    const Vector norms = (modes.mass.array() > 0).select(modes.mass, modes.stiffness);
    const auto diagonalOf = [&](const Vector& values) {
        return std::make_shared<const SparseMatrix>(
            Matrix(values.cwiseQuotient(norms).asDiagonal()).sparseView());
    };
    return {diagonalOf(modes.mass), diagonalOf(modes.stiffness)};
}

/// Shows the full stiffness matrix and the reduced matrices.
class MatrixPage : public Panel {
public:
    explicit MatrixPage(Session& session) : Panel(session) {
        layOut(this, Qt::Vertical, {4, 2, 8, 2}, 2,
               {Stretched{makePair(full_, makeRow({mass_, stiffness_}), 2)},
                makeRow({form_, Stretched{note_}})});
    }

private:
    enum Form : std::uint8_t { Modal, OfBasis };

    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    static QString titleOf(const QString& name, const SparseMatrix* matrix) {
        return matrix != nullptr ? name + QString(", %1 × %1").arg(matrix->rows()) : name;
    }

    void refresh() override {
        if (!isVisible()) {
            return;
        }
        const auto assembly = analyses().assembly();
        if (!assembly) {
            full_->setMatrix(nullptr, "K before supports");
        } else if (assembly_.lock() != assembly) {
            const std::shared_ptr<const SparseMatrix> stiffness =
                assembly->layout().hasRotations()
                    ? std::make_shared<SparseMatrix>(stiffnessPerRadian(*assembly))
                    : std::shared_ptr<const SparseMatrix>(assembly, &assembly->stiffness);
            full_->setMatrix(stiffness, titleOf("K before supports", stiffness.get()), namesOfRows(assembly));
        }
        assembly_ = assembly;
        showReduced(analyses().model());
    }

    /// A basis of modes is shown as a textbook has it, until the user chooses.
    void showReduced(const std::shared_ptr<const CoupledModel>& model) {
        const bool hasModes = model && model->hasModes();
        disableItem(*form_, Modal, hasModes ? "" : "A large full model has no list of modes.");
        const bool isModal =
            hasModes && chosen_.value_or(model->basis->type == BasisType::Modes ? Modal : OfBasis) == Modal;
        form_->setCurrentIndex(isModal ? Modal : OfBasis);
        if (isModal) {
            const auto [mass, stiffness] = modalMatricesOf(model->modes);
            mass_->setMatrix(mass, titleOf("ΦᵀMΦ = I", mass.get()));
            stiffness_->setMatrix(stiffness, titleOf("ΦᵀKΦ = diag(ω²)", stiffness.get()));
            note_->setText("Modes Φ are orthogonal in M and in K, so each has an equation of its own.");
            return;
        }
        mass_->setMatrix({model, model ? &model->mass : nullptr},
                         titleOf("N = BᵀMB", model ? &model->mass : nullptr));
        stiffness_->setMatrix({model, model ? &model->stiffness() : nullptr},
                              titleOf("L = BᵀKB", model ? &model->stiffness() : nullptr));
        note_->setText("B is orthonormal, BᵀB = I. That mixes even modes, so N and L are not diagonal.");
    }

    std::weak_ptr<const Assembly> assembly_;
    std::optional<Form> chosen_;
    MatrixView* full_ = new MatrixView("matrixK");
    MatrixView* mass_ = new MatrixView("matrixN");
    MatrixView* stiffness_ = new MatrixView("matrixL");
    QComboBox* form_ = makeChoice("matrixForm", {"Modal coordinates", "Basis vectors"}, [this](int form) {
        chosen_ = static_cast<Form>(form);
        refresh();
    });
    QLabel* note_ = makeNote("matrixNote");
};

}  // namespace

QWidget* makeMatrixPage(Session& session) {
    return new MatrixPage(session);
}

}  // namespace sway
