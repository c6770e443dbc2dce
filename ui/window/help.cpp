#include "ui/window/help.h"

#include <QDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

#include "core/base/installation.h"
#include "ui/panels/widgets.h"
#include "ui/window/menus.h"

namespace sway {
namespace {

void showHelpSheet(QMenuBar& bar) {
    const auto row = [](const QString& input, const QString& effect) {
        return QString("<tr><td><b>%1</b></td><td>%2</td></tr>")
            .arg(input.toHtmlEscaped(), effect.toHtmlEscaped());
    };
    QStringList rows{row("Drag", "Turn the model; pan a flat view"),
                     row("Drag a node or body", "Pull it; let go to pluck (N moves it)"),
                     row("Right drag", "Pan"),
                     row("Wheel", "Zoom"),
                     row("Click", "Read a node, bar, body or joint"),
                     row("Alt + click", "Pick a bar"),
                     row("Ctrl + click", "Add or remove a node or body"),
                     row("Double click", "Select a whole foot"),
                     row("Shift + drag", "Select the nodes in a box")};
    for (const QAction* action : shortcutsOf(bar)) {
        rows << row(
            action->shortcut().toString(QKeySequence::NativeText),
            action->text().remove('&').remove(u'…').replace(QRegularExpression("^(Undo|Redo).*"), "\\1"));
    }
    auto* sheet = new QDialog(bar.window());
    sheet->setObjectName("helpSheet");
    sheet->setWindowTitle("Mouse and keys");
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    auto* columns = new QHBoxLayout(sheet);
    const qsizetype half = (rows.size() + 1) / 2;
    for (const qsizetype first : {qsizetype{0}, half}) {
        columns->addWidget(new QLabel("<table cellspacing=7>" + rows.mid(first, half).join("") + "</table>"),
                           0, Qt::AlignTop);
    }
    sheet->show();
}

/// Shows the pages of the manual, which are Markdown.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setObjectName("manualPage");
        setOpenExternalLinks(true);
        document()->setDocumentMargin(18);
    }

    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int widest = 800;
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) {
            return resource;
        }
        const QImage image = QImage::fromData(resource.toByteArray());
        return image.width() > widest ? image.scaledToWidth(widest, Qt::SmoothTransformation) : image;
    }

private:
    /// Qt gives the headings of Markdown no anchors, so the one that a link names is found here.
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        static const QRegularExpression punctuation("[^\\w -]");
        for (QTextBlock block = document()->begin(); name.hasFragment() && block.isValid();
             block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 &&
                block.text().toLower().remove(punctuation).replace(' ', '-') == name.fragment()) {
                setTextCursor(QTextCursor(block));
                verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top());
                return;
            }
        }
    }
};

void showManual(QWidget* parent) {
    auto* manual = named("manual", new QDialog(parent));
    manual->setWindowTitle("Swaylab manual");
    manual->setAttribute(Qt::WA_DeleteOnClose);
    auto* page = new ManualBrowser;
    const auto showContents = [page] {
        const std::filesystem::path readme = installationFolder() / "share" / "doc" / "swaylab" / "README.md";
        QUrl contents = QUrl::fromLocalFile(QString::fromStdString(readme.string()));
        contents.setFragment("manual");
        page->setSource(contents);
    };
    QAbstractButton* back = makeButton("manualBack", "Back", "", [page] { page->backward(); });
    back->setEnabled(false);
    QObject::connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    layOut(manual, Qt::Vertical, {8, 8, 8, 8}, usualSpacing,
           {makeRow({makeButton("manualContents", "Contents", "", showContents), back, Stretched{}}), page});
    manual->resize(QSize(900, 900).boundedTo(parent->size()));
    manual->show();
    showContents();
}

void showAbout(QWidget* parent) {
    auto* box = named(
        "about", new QMessageBox(QMessageBox::NoIcon, "About Swaylab",
                                 "<h3>Swaylab " SWAYLAB_VERSION "</h3>"
                                 "<p>It shows trusses and frames in motion, by model reduction, and tells "
                                 "how wrong the reduced model is.</p>"
                                 "<p>It is built on Qt, VTK, Eigen, SuiteSparse, matio and FFmpeg. The "
                                 "manual's page on installing has their licences.</p>",
                                 QMessageBox::Close, parent));
    box->setIconPixmap(parent->windowIcon().pixmap(64));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace

void addHelpMenu(QMenuBar& bar) {
    QMenu* help = bar.addMenu("&Help");
    named("showManual",
          help->addAction("M&anual", Qt::SHIFT | Qt::Key_F1, &bar, [&bar] { showManual(bar.window()); }));
    help->addAction("&Mouse and keys", Qt::Key_F1, &bar, [&bar] { showHelpSheet(bar); });
    named("showAbout", help->addAction("A&bout Swaylab", &bar, [&bar] { showAbout(bar.window()); }));
}

}  // namespace sway
