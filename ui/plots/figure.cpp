#include "ui/plots/figure.h"

#include <QBuffer>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QToolButton>

#include "core/io/pending_file.h"
#include "core/io/text_file.h"
#include "ui/painting/vector_file.h"
#include "ui/panels/look.h"
#include "ui/panels/widgets.h"

namespace sway {
namespace {

QPalette printPalette() {
    QPalette palette(Qt::white, Qt::white);
    palette.setColor(QPalette::Text, Qt::black);
    palette.setColor(QPalette::Base, Qt::white);
    palette.setColor(QPalette::Mid, QColor(0x707070));
    palette.setColor(QPalette::PlaceholderText, QColor(0x404040));
    return palette;
}

class Pair : public QWidget {
public:
    Pair(QWidget* first, QWidget* second, int stretchOfSecond)
        : box_(layOut(this, Qt::Horizontal, {}, 0, {first, second})), stretchOfSecond_(stretchOfSecond) {}

    /// It must be free to become narrow, or it would never stack.
    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 120}; }

private:
    void resizeEvent(QResizeEvent* /*event*/) override {
        const bool isTall = height() > 0.7 * width();
        box_->setDirection(isTall ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
        box_->setStretch(0, isTall ? 2 + stretchOfSecond_ : 1);
        box_->setStretch(1, isTall ? 3 : stretchOfSecond_);
    }

    QBoxLayout* box_;
    int stretchOfSecond_;
};

}  // namespace

QWidget* makePair(QWidget* first, QWidget* second, int stretchOfSecond) {
    return new Pair(first, second, stretchOfSecond);
}

Figure::Figure(const QString& name) {
    auto* button = named(name + "Save", new QToolButton(this));
    button->setIcon(themedIcon("save"));
    button->setToolTip("Save this as a picture or a table");
    button->setFocusPolicy(Qt::TabFocus);
    button->adjustSize();
    connect(button, &QToolButton::clicked, this, &Figure::askToSave);
    saveButton_ = button;
    setObjectName(name);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Figure::resizeEvent(QResizeEvent* /*event*/) {
    saveButton_->move(6, height() - saveButton_->height() - 2);
}

void Figure::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy", this,
                    [this] { QGuiApplication::clipboard()->setImage(imageOf(contents(), size())); });
    menu->addAction("Save as a picture or a table…", this, &Figure::askToSave);
    menu->setEnabled(!saveButton_->isHidden());
    menu->popup(event->globalPos());
}

void Figure::askToSave() {
    QFileDialog* dialog =
        makeFileDialog(window(), "Save the plot", "plot",
                       "Picture (*.png);;SVG for print (*.svg);;PDF for print (*.pdf);;Table (*.csv)");
    dialog->setOption(QFileDialog::DontUseNativeDialog);  // Only Qt's own can take a field for the size.
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("png");
    QComboBox* sizes = makeChoice(
        "plotSize",
        {QString("%1 × %2").arg(width()).arg(height()), "85 × 60 mm", "170 × 80 mm", "1280 × 720"},
        [](int) {}, "Type any size, in pixels or in mm");
    sizes->setEditable(true);
    auto* grid = qobject_cast<QGridLayout*>(dialog->layout());
    grid->addWidget(new QLabel("Size:"), grid->rowCount(), 0);
    grid->addWidget(sizes, grid->rowCount() - 1, 1);
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, sizes](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", -1).chopped(1));
        sizes->setEnabled(dialog->defaultSuffix() != "csv");
    });
    connect(dialog, &QFileDialog::fileSelected, this, [this, sizes, asked = contents()](const QString& file) {
        try {
            save(asked, file, parseSize(sizes->currentText()));
        } catch (const std::exception& error) {
            auto* box =
                new QMessageBox(QMessageBox::Warning, "Not saved", error.what(), QMessageBox::Ok, window());
            box->setTextFormat(Qt::PlainText);
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        }
    });
    dialog->open();
}

QImage Figure::imageOf(const Contents& shown, const QSize& size) const {
    QImage image(2 * size, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    painter.setFont(font());
    shown.paint(painter, size, palette());
    return image;
}

void Figure::save(const Contents& shown, const QString& file, const QSize& size) const {
    const std::filesystem::path path = file.toStdString();
    const std::string extension = extensionOf(path);
    if (extension == ".csv") {
        writeFile(path, shown.asCsv());
    } else if (size.width() < 200 || size.height() < 120 || std::max(size.width(), size.height()) > 4096) {
        throw InputError("Give the size as width × height, from 200 × 120 to 4096 pixels a side, or in mm.");
    } else if (extension == ".png") {
        QBuffer bytes;
        imageOf(shown, size).save(&bytes, "PNG");
        writeFile(path, bytes.data().toStdString());
    } else if (extension == ".svg" || extension == ".pdf") {
        writeFile(path, vectorFile(extension, size, shown.title.toStdString(), [&](QPainter& painter) {
                      QFont type = painter.font();
                      type.setPixelSize(
                          std::max(11, std::min(size.width() / 60, size.height() / 24)));  // 8 pt at least
                      painter.setFont(type);
                      shown.paint(painter, size, printPalette());
                  }));
    } else {
        throw InputError(path.string() + ": a plot is saved as .png, .svg, .pdf or .csv.");
    }
}

}  // namespace sway
