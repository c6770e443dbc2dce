#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "core/model/load.h"

class QComboBox;
class QLabel;

namespace sway {

class NumberField;

/// A signal's type, and below it the numbers that the type has.
class SignalEditor : public QWidget {
public:
    /// `onRecord` is called when the user wants a signal from a file.
    SignalEditor(const QString& name, std::function<void(const Signal&)> onEdit,
                 const std::function<void()>& onRecord);

    /// `period` is the structure's first, which gives a newly chosen type numbers that show it off.
    void setSignal(const Signal& signal, double period, bool withUnits);

private:
    struct Parameter {
        double Signal::* member;
        std::vector<Signal::Type> types;
        QString text;
        QString unit;
        QLabel* label = nullptr;
        NumberField* field = nullptr;
    };

    Signal signal_;
    double period_ = 1;
    std::function<void(const Signal&)> onEdit_;
    QComboBox* type_;
    std::vector<Parameter> parameters_;
};

}  // namespace sway
