#pragma once

#include "core/analysis/traffic.h"
#include "ui/panels/panel.h"

class QMenu;

namespace sway {

/// Adds an entry for each kind of traffic. It puts one on the path through the selected nodes, or else on the
/// deck, and then calls `onAdded`.
void addTrafficActions(QMenu& menu, Session& session, const std::function<void()>& onAdded);

/// The controls of one moving load.
class TrafficEditor : public Panel {
public:
    explicit TrafficEditor(Session& session);

    /// Shows the load at this place among the scene's, if that is a moving one.
    void setLoad(int index);

private:
    void refresh() override;
    void change(const std::function<void(MovingLoad&)>& changeOf);
    NumberField* addNumber(const QString& name, const Caption& caption, const Range& range,
                           const std::function<void(MovingLoad&, double)>& set);
    void takeSelectedPath();
    void takeAxles();
    void tune();
    [[nodiscard]] std::optional<double> frequencyOfBridge() const;

    int index_ = -1;
    QLabel* path_ = makeNote("trafficPath");
    QAbstractButton* fromSelection_ = nullptr;
    NumberField* weight_ = nullptr;
    NumberField* speed_ = nullptr;
    QLineEdit* axles_ = named("trafficAxles", new QLineEdit);
    NumberField* footfall_ = nullptr;
    QAbstractButton* tune_ = nullptr;
    NumberField* bounce_ = nullptr;
    NumberField* start_ = nullptr;
    QCheckBox* repeats_ = nullptr;
    NumberField* interval_ = nullptr;
};

}  // namespace sway
