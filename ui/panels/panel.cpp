#include "ui/panels/panel.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>

#include "core/model/defaults.h"
#include "core/model/unit_labels.h"

namespace sway {

Panel::Panel(Session& session) : session_(&session) {
    const auto update = [this] { refresh(); };
    connect(&session.document(), &Document::changed, this, update);
    connect(&session, &Session::resultsChanged, this, update);
}

void Panel::edit(const QString& label, const std::function<void(Scene&)>& change, bool gradual) {
    session_->document().edit(label, change, gradual);
}

void Panel::editLoads(const QString& label, const std::function<void(Loads&)>& change, bool gradual) {
    edit(label, [&](Scene& edited) { change(edited.loads.emplace(loadsOf(edited))); }, gradual);
}

void Panel::askForData(const QString& title, bool several,
                       const std::function<void(const std::vector<std::filesystem::path>&)>& onChosen) {
    auto* dialog = new QFileDialog(
        window(), title, QString::fromStdString(session_->document().path().parent_path().string()),
        "Numbers (*.mat *.csv *.tsv *.txt *.dat *.at2 *.AT2 *.dt2 *.DT2);;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::filesSelected, this, [onChosen](const QStringList& files) {
        std::vector<std::filesystem::path> paths;
        for (const QString& file : files) {
            paths.emplace_back(file.toStdString());
        }
        onChosen(paths);
    });
    dialog->open();
}

void Panel::askForRecord(bool isAcceleration, const std::function<void(Scene&, const ChosenRecord&)>& put) {
    const auto choose = [this, isAcceleration, put](RecordFile file) {
        chooseRecord(window(), std::move(file), isAcceleration,
                     [this, put, model = scene().model](const ChosenRecord& chosen) {
                         if (model == scene().model) {
                             edit("signal", [&](Scene& scene) { put(scene, chosen); });
                         }
                     });
    };
    askForData("A record: a PEER .at2 file, or columns of times and values", false,
               [this, choose](const auto& files) {
                   session_->read([path = files.front(), choose]() -> std::function<void()> {
                       return [choose, file = readRecordFile(path)] { choose(file); };
                   });
               });
}

void Panel::askForRecord(std::size_t index) {
    const Loads present = loadsOf(scene());
    const bool isGround = index < present.size() && std::holds_alternative<GroundLoad>(present[index].kind);
    askForRecord(isGround, [index](Scene& scene, const ChosenRecord& chosen) {
        Loads& loads = scene.loads.emplace(loadsOf(scene));
        if (index >= loads.size()) {
            return;
        }
        loads[index].signal = chosen.signal;
        if (auto* ground = std::get_if<GroundLoad>(&loads[index].kind); ground != nullptr && chosen.unit) {
            const double size = norm(ground->acceleration);
            const Vec3 direction = size > 0 ? (1 / size) * ground->acceleration : unitAxis(0);
            ground->acceleration =
                unitsOf(scene).fromSi(chosen.unit->inSi, Quantity::Acceleration) * direction;
        }
    });
}

bool Panel::tryEdit(const QString& label, const std::function<Scene()>& changed) {
    try {
        const std::size_t loads = loadsOf(scene()).size();
        edit(label, [&](Scene& edited) { edited = changed(); });
        if (loadsOf(scene()).size() < loads) {
            emit session_->remarked(
                "A point force went too, since nothing reaches its node now. Undo brings it back.");
        }
        return true;
    } catch (const InputError& error) {
        emit session_->remarked(QString("Not changed: ") + error.what());
        refresh();
        return false;
    }
}

QString Panel::labelled(const QString& text, Quantity quantity) const {
    const QString unit = QString::fromStdString(unitLabel(scene(), quantity));
    return unit.isEmpty() ? text : QString("%1 (%2)").arg(text, unit);
}

double Panel::period() const {
    return session_->setup() ? session_->setup()->period : 1;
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

QWidget* makeRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return row;
}

QComboBox* makeChoice(const QString& name, const QStringList& items,
                      const std::function<void(int)>& onChoose) {
    auto* choice = new QComboBox;
    choice->setObjectName(name);
    choice->addItems(items);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    ignoreWheelUnlessFocused(choice);
    QObject::connect(choice, &QComboBox::activated, choice, onChoose);
    return choice;
}

QAbstractButton* makeButton(const QString& name, const QString& text, const QString& tip,
                            const std::function<void()>& onClick) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    QObject::connect(button, &QAbstractButton::clicked, button, onClick);
    return button;
}

QLabel* makeNote(const QString& name) {
    auto* note = new QLabel;
    note->setObjectName(name);
    note->setProperty("note", true);
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    return note;
}

void disableItem(QComboBox& choice, int index, const QString& reason) {
    QStandardItem* item = qobject_cast<QStandardItemModel*>(choice.model())->item(index);
    item->setEnabled(reason.isEmpty());
    item->setToolTip(reason);
}

void setRowLabel(QFormLayout& form, QWidget* field, const QString& text) {
    qobject_cast<QLabel*>(form.labelForField(field))->setText(text);
}

}  // namespace sway
