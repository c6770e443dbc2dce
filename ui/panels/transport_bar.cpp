#include <set>

#include "core/base/text.h"
#include "core/model/defaults.h"
#include "ui/panels/look.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

class TransportBar : public Panel {
public:
    explicit TransportBar(Session& session) : Panel(session) {
        QAbstractButton* step =
            makeButton("step", "Step", "Advance by one time step (.)", [this] { playback().step(); });
        QAbstractButton* reset =
            makeButton("reset", "Reset", "Go back to time 0 (R)", [this] { playback().reset(); });
        step->setIcon(themedIcon("step"));
        reset->setIcon(themedIcon("reset"));
        play_->setMinimumWidth(fontMetrics().horizontalAdvance("Pause") + 48);
        speed_->setToolTip("Simulated time per second");
        layOut(this, Qt::Horizontal, {}, 5,
               {play_, step, reset, 10, new QLabel("Speed"), speed_, 10, makeStaticButton(), Stretched{}});
        connect(&playback(), &Playback::playingChanged, this, &TransportBar::showPlaying);
        showPlaying();
    }

private:
    QWidget* makeStaticButton() {
        QAbstractButton* button = makeButton(
            "static", "Static", "Show the equilibrium under the mean loads instead of the run", [this] {
                playback().show(playback().shows(ShownResult::Kind::Static) ? ShownResult::Kind::Run
                                                                            : ShownResult::Kind::Static);
            });
        button->setCheckable(true);
        connect(&playback(), &Playback::shownResultChanged, button, [this, button] {
            button->setChecked(playback().shows(ShownResult::Kind::Static));
            showPlaying();
        });
        return button;
    }

    void showPlaying() {
        const bool moving = playback().isPlaying() && !playback().problem() && !playback().showsEquilibrium();
        play_->setEnabled(!playback().problem());
        play_->setText(moving ? "Pause" : "Play");
        play_->setIcon(themedIcon(moving ? "pause" : "play"));
    }

    void refresh() override {
        if (play_->isEnabled() == playback().problem().has_value()) {
            showPlaying();
        }
        const double current = playback().display().speed;
        std::set<double> speeds{1, current};
        for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0}) {
            speeds.insert(roundDown125(factor * analyses().fit().speed));
        }
        const bool timed = presetOf(scene()) == Preset::Physical;
        if (speeds != speeds_ || timed != timed_) {
            speeds_ = speeds;
            timed_ = timed;
            speed_->clear();
            for (const double speed : speeds) {
                speed_->addItem(
                    speed == 1 && timed ? "Real time" : QString::fromStdString("× " + formatNumber(speed, 3)),
                    speed);
            }
        }
        speed_->setCurrentIndex(static_cast<int>(std::distance(speeds_.begin(), speeds_.find(current))));
    }

    QAbstractButton* play_ =
        makeButton("play", "Pause", "Play or pause (Space)", [this] { playback().togglePlaying(); });
    QComboBox* speed_ = makeChoice("speed", {}, [this](int index) {
        edit("speed", [&](Scene& scene) { scene.view.speed = speed_->itemData(index).toDouble(); });
    });
    std::set<double> speeds_;
    bool timed_ = true;
};

}  // namespace

QWidget* makeTransportBar(Session& session) {
    return new TransportBar(session);
}

}  // namespace sway
