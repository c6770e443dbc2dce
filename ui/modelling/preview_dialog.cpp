#include "ui/modelling/preview_dialog.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QStyle>

namespace sway {

PreviewDialog::PreviewDialog(QWidget* window, Session& session, const QString& title)
    : QDialog(window), session_(&session) {
    if (auto* other = window->findChild<QDialog*>("previewDialog", Qt::FindDirectChildrenOnly)) {
        other->reject();
    }
    original_ = session.analyses().sceneInForce();
    nodes_ = session.selection().nodes();
    bar_ = session.selection().bar();

    setObjectName("previewDialog");
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox;
    ok_ = named("previewOk", buttons->addButton("OK", QDialogButtonBox::AcceptRole));
    named("previewCancel", buttons->addButton("Cancel", QDialogButtonBox::RejectRole));
    note_->setMinimumHeight(3 * note_->fontMetrics().height());
    note_->setAlignment(Qt::AlignTop);
    layOut(this, Qt::Vertical, {10, 10, 10, 10}, usualSpacing, {form_, Stretched{note_}, buttons});
    ok_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&session.document(), &Document::previewEnded, this, &QDialog::accept);
}

void PreviewDialog::start() {
    refresh();
    // It lies over the sidebar, and leaves the view clear.
    resize(std::max(310, minimumSizeHint().width()), sizeHint().height());
    move(parentWidget()->mapToGlobal(QPoint(parentWidget()->width() - width() - 6, 60)));
    show();
    activateWindow();
}

void PreviewDialog::refresh() {
    if (objectName().isEmpty()) {
        return;  // A field that loses the focus as the dialog closes must not start another preview.
    }
    Document::Preview proposed{original_};
    QString fault;
    try {
        proposed = propose();
    } catch (const InputError& error) {
        fault = asSentence(error.what());
    }
    const QString description = describe(proposed.scene);
    note_->setText(fault.isEmpty() ? description : fault);
    note_->setProperty("error", !fault.isEmpty());
    note_->style()->polish(note_);
    ok_->setEnabled(fault.isEmpty());
    session_->document().preview(std::move(proposed));
}

void PreviewDialog::done(int result) {
    setObjectName({});
    Document& document = session_->document();
    disconnect(&document, nullptr, this, nullptr);
    if (result == Accepted) {
        document.keepPreview();
    } else {
        document.dropPreview();
        session_->selection().select(nodes_, {}, bar_);
    }
    QDialog::done(result);
    parentWidget()->activateWindow();
}

}  // namespace sway
