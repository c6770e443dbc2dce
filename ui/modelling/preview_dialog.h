#pragma once

#include <QDialog>

#include "ui/panels/widgets.h"
#include "ui/session/session.h"

namespace sway {

/// A small dialog whose result is shown in the window while its controls change. OK makes that one step of
/// undo, and Cancel leaves no trace. It ends any other such dialog, and deletes itself when it closes.
class PreviewDialog : public QDialog {
public:
    PreviewDialog(QWidget* window, Session& session, const QString& title);

    /// Shows the dialog and its first result.
    void start();
    void done(int result) override;

protected:
    /// The result of the controls as they are. An InputError is shown in place of it.
    [[nodiscard]] virtual Document::Preview propose() const = 0;
    /// Shows the values in the controls, and returns a sentence about `result`.
    virtual QString describe(const Scene& result) = 0;
    void refresh();

    [[nodiscard]] QFormLayout& form() const { return *form_; }
    /// These are as they were when the dialog opened.
    [[nodiscard]] const Scene& original() const { return original_; }
    [[nodiscard]] const NodeList& selectedNodes() const { return nodes_; }
    [[nodiscard]] std::optional<int> selectedBar() const { return bar_; }

private:
    Session* session_;
    Scene original_;
    NodeList nodes_;
    std::optional<int> bar_;
    QFormLayout* form_ = makeForm(nullptr);
    QLabel* note_ = makeNote("previewNote");
    QPushButton* ok_ = nullptr;
};

}  // namespace sway
