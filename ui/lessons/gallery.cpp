#include "ui/lessons/gallery.h"

#include <QDialog>
#include <QGridLayout>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

#include "ui/lessons/catalogue.h"
#include "ui/panels/widgets.h"

namespace sway {

void showGallery(QWidget* parent, Session& session) {
    constexpr int columns = 6;
    const QSize thumbnail(176, 120);
    auto* dialog = named("gallery", new QDialog(parent));
    dialog->setWindowTitle("Lessons and examples");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* cards = new QWidget;
    auto* grid = new QGridLayout(cards);
    const std::vector<CatalogueEntry> entries = readCatalogue();
    for (const bool lessons : {true, false}) {
        auto* heading = new QLabel(lessons ? "<b>Lessons</b>" : "<b>Examples</b>");
        const int top = grid->rowCount();
        grid->addWidget(heading, top, 0, 1, columns);
        int count = 0;
        for (const CatalogueEntry& entry : entries) {
            if (entry.isLesson != lessons) {
                continue;
            }
            auto* card = named(QString::fromStdString(entry.thumbnail.stem().string()), new QToolButton);
            card->setProperty("card", true);
            card->setText(QString::fromStdString(entry.title).replace("&", "&&"));
            card->setToolTip(QString::fromStdString(entry.title));
            card->setIcon(QIcon(QString::fromStdString(entry.thumbnail.string())));
            card->setIconSize(thumbnail);
            card->setFixedWidth(thumbnail.width() + 14);
            card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
            QObject::connect(card, &QToolButton::clicked, dialog, [dialog, &session, input = entry.input] {
                session.loader().open({.names = {input}}, /*asCopy=*/true);
                dialog->accept();
            });
            grid->addWidget(card, top + 1 + count / columns, count % columns);
            ++count;
        }
    }
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidget(cards);
    layOut(dialog, Qt::Vertical, {}, usualSpacing, {scroll});
    dialog->resize((cards->sizeHint() + QSize(4 + scroll->verticalScrollBar()->sizeHint().width(), 4))
                       .boundedTo(parent->window()->size()));
    dialog->open();
}

}  // namespace sway
