#pragma once

#include <QWidget>
#include <functional>
#include <string>

namespace sway {

/// A plot or a matrix, which can be saved and copied.
class Figure : public QWidget {
public:
    explicit Figure(const QString& name);

    /// The extension chooses the format. A .png has twice the pixels of `size`. An .svg or a .pdf is on
    /// white, whatever the theme. It throws, and then leaves an existing file as it was.
    void save(const QString& file, const QSize& size) const { save(contents(), file, size); }

protected:
    /// What it shows now, which stays so while the run goes on.
    struct Contents {
        QString title;
        std::function<void(QPainter&, const QSize&, const QPalette&)> paint;
        std::function<std::string()> asCsv;
    };

    [[nodiscard]] virtual Contents contents() const = 0;
    void setCanSave(bool can) { saveButton_->setVisible(can); }

    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { update(); }

private:
    void askToSave();
    void save(const Contents& shown, const QString& file, const QSize& size) const;
    [[nodiscard]] QImage imageOf(const Contents& shown, const QSize& size) const;

    QWidget* saveButton_;
};

/// Holds two widgets side by side, or one above the other where that suits its shape better. A second that
/// is wider needs less height there.
QWidget* makePair(QWidget* first, QWidget* second, int stretchOfSecond = 1);

}  // namespace sway
