#pragma once

#include <QAbstractButton>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <variant>

#include "core/base/text.h"
#include "core/model/unit_labels.h"
#include "ui/panels/fields.h"

class QFileDialog;

// These build the ordinary widgets in the window's style. A name is the widget's object name.

namespace sway {

template <class Object>
Object* named(const QString& name, Object* object) {
    object->setObjectName(name);
    return object;
}

/// This takes up the room that is left in a row or a column. Without a widget, that room stays empty.
struct Stretched {
    QWidget* widget = nullptr;
};
/// A number stands for a gap of that many pixels.
using BoxItems = std::initializer_list<std::variant<QWidget*, QLayout*, Stretched, int>>;
constexpr int usualSpacing = -1;

/// `parent` is null for a layout that goes into another.
QBoxLayout* layOut(QWidget* parent, Qt::Orientation along, const QMargins& margins, int spacing,
                   BoxItems items);
QFormLayout* makeForm(QWidget* parent);
QWidget* makeRow(BoxItems items);
QComboBox* makeChoice(const QString& name, const QStringList& items, const std::function<void(int)>& onChoose,
                      const QString& tip = {});
QAbstractButton* makeButton(const QString& name, const QString& text, const QString& tip,
                            const std::function<void()>& onClick);
QCheckBox* makeCheckBox(const QString& name, const QString& text, const QString& tip,
                        const std::function<void(bool)>& onClick);
/// The user may empty this field, which then shows `placeholder` and gives no value.
NumberField* makeOptionalField(const QString& name, const Range& range, const QString& placeholder,
                               const std::function<void(std::optional<double>)>& onEdit);
/// It is four rows high.
QListWidget* makeList(const QString& name, QAbstractItemView::SelectionMode mode, const QString& tip = {});
/// It shows plain text, whatever that looks like.
QLabel* makeLabel(const QString& name);
/// It shows small plain text that wraps.
QLabel* makeNote(const QString& name);
/// The dialog deletes itself when it closes.
QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QString& start,
                            const QString& filter);

/// Greys out an item, with `reason` as its tooltip; an empty reason brings it back.
void disableItem(QComboBox& choice, int index, const QString& reason);
void setRowLabel(QFormLayout& form, QWidget* field, const QString& text);
/// Keeps the items that it can, so that the current row and the scroll position stay.
void setItems(QListWidget& list, const std::vector<std::string>& texts);

/// Gives "Area (m²)", or "Area" in the classroom preset.
QString labelled(const Scene& scene, const QString& text, Quantity quantity);
QString labelled(const QString& text, const ShownUnit& unit);
/// Adds a capital first letter, since the core's errors are written to follow a prefix.
QString asSentence(const QString& text);
std::vector<std::string> toStdStrings(const QStringList& texts);

template <class... Arguments>
QString qFormatted(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return QString::fromStdString(formatted(pattern, arguments...));
}

}  // namespace sway
