#include "ui/panels/widgets.h"

#include <QFileDialog>
#include <QPushButton>
#include <QStandardItemModel>
#include <algorithm>

#include "core/model/unit_labels.h"

namespace sway {

QBoxLayout* layOut(QWidget* parent, Qt::Orientation along, const QMargins& margins, int spacing,
                   BoxItems items) {
    auto* box =
        new QBoxLayout(along == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, parent);
    box->setContentsMargins(margins);
    box->setSpacing(spacing);
    const Overloaded add{
        [&](QWidget* widget) { box->addWidget(widget); }, [&](QLayout* inner) { box->addLayout(inner); },
        [&](int gap) { box->addSpacing(gap); },
        [&](Stretched rest) { rest.widget != nullptr ? box->addWidget(rest.widget, 1) : box->addStretch(); }};
    for (const auto& item : items) {
        std::visit(add, item);
    }
    return box;
}

QFormLayout* makeForm(QWidget* parent) {
    auto* form = new QFormLayout(parent);
    form->setContentsMargins({});
    form->setVerticalSpacing(5);
    form->setHorizontalSpacing(8);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    return form;
}

QWidget* makeRow(BoxItems items) {
    auto* row = new QWidget;
    layOut(row, Qt::Horizontal, {}, 5, items);
    return row;
}

QComboBox* makeChoice(const QString& name, const QStringList& items, const std::function<void(int)>& onChoose,
                      const QString& tip) {
    auto* choice = named(name, new QComboBox);
    choice->addItems(items);
    choice->setToolTip(tip);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    ignoreWheelUnlessFocused(choice);
    QObject::connect(choice, &QComboBox::activated, choice, onChoose);
    return choice;
}

QAbstractButton* makeButton(const QString& name, const QString& text, const QString& tip,
                            const std::function<void()>& onClick) {
    auto* button = named(name, new QPushButton(text));
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    QObject::connect(button, &QAbstractButton::clicked, button, onClick);
    return button;
}

QCheckBox* makeCheckBox(const QString& name, const QString& text, const QString& tip,
                        const std::function<void(bool)>& onClick) {
    auto* box = named(name, new QCheckBox(text));
    box->setToolTip(tip);
    QObject::connect(box, &QCheckBox::clicked, box, onClick);
    return box;
}

NumberField* makeOptionalField(const QString& name, const Range& range, const QString& placeholder,
                               const std::function<void(std::optional<double>)>& onEdit) {
    auto* field = new NumberField(name, range, onEdit);
    field->allowClearing([onEdit] { onEdit(std::nullopt); });
    field->setPlaceholderText(placeholder);
    return field;
}

QListWidget* makeList(const QString& name, QAbstractItemView::SelectionMode mode, const QString& tip) {
    auto* list = named(name, new QListWidget);
    list->setSelectionMode(mode);
    list->setToolTip(tip);
    list->setFixedHeight(4 * (list->fontMetrics().height() + 3) + 6);
    return list;
}

QLabel* makeLabel(const QString& name) {
    auto* label = named(name, new QLabel);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QLabel* makeNote(const QString& name) {
    QLabel* note = makeLabel(name);
    note->setProperty("note", true);
    note->setWordWrap(true);
    return note;
}

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QString& start,
                            const QString& filter) {
    auto* dialog = new QFileDialog(parent, title, start, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

void disableItem(QComboBox& choice, int index, const QString& reason) {
    QStandardItem* item = qobject_cast<QStandardItemModel*>(choice.model())->item(index);
    item->setEnabled(reason.isEmpty());
    item->setToolTip(reason);
}

void setRowLabel(QFormLayout& form, QWidget* field, const QString& text) {
    qobject_cast<QLabel*>(form.labelForField(field))->setText(text);
}

void setItems(QListWidget& list, const std::vector<std::string>& texts) {
    while (list.count() > std::ssize(texts)) {
        delete list.takeItem(list.count() - 1);
    }
    for (int row = 0; row < std::ssize(texts); ++row) {
        (row < list.count() ? list.item(row) : new QListWidgetItem(&list))
            ->setText(QString::fromStdString(texts[row]));
    }
}

QString labelled(const Scene& scene, const QString& text, Quantity quantity) {
    return labelled(text, {unitLabel(scene, quantity)});
}

QString labelled(const QString& text, const ShownUnit& unit) {
    return unit.symbol.empty() ? text : QString("%1 (%2)").arg(text, QString::fromStdString(unit.symbol));
}

QString asSentence(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

std::vector<std::string> toStdStrings(const QStringList& texts) {
    std::vector<std::string> converted(texts.size());
    std::ranges::transform(texts, converted.begin(), &QString::toStdString);
    return converted;
}

}  // namespace sway
