#include <algorithm>
#include <utility>

#include "core/model/node_sets.h"
#include "core/study/exhibits.h"
#include "ui/live/session.h"

namespace sway {

// The half of Session that plays, selects and shows.

void Session::lookBack(double time) {
    if (exhibit_.kind != Exhibit::Kind::Run) {
        show(Exhibit::Kind::Run);
    }
    setPlaying(false);
    runner_.lookBack(time);
    if (problem_ && problem_->kind == Problem::Kind::BlowUp && time < shown_.latestTime) {
        problem_.reset();  // it can go on from before that
        needsRestart_ = false;
        emit resultsChanged();
    }
}

void Session::keep(bool kept) {
    runner_.keep(kept);
}

void Session::updateRate() {
    runner_.setRate(playing_ && setup_ && !problem_ ? display().speed : 0);
}

void Session::setPlaying(bool playing) {
    playing_ = playing;
    updateRate();
    emit playingChanged();
}

void Session::step() {
    setPlaying(false);
    if (!problem_) {
        runner_.step();
    }
}

void Session::reset() {
    runner_.reset();
    if (problem_ && problem_->kind == Problem::Kind::BlowUp) {
        problem_.reset();
        needsRestart_ = false;
        updateRate();
        emit resultsChanged();
    }
    emit restarted();
}

void Session::gust() {
    if (setup_) {
        show(Exhibit::Kind::Run);
        runner_.addGust(setup_->period);  // about the length that sways a structure most
        setPlaying(true);
    }
}

void Session::pull(std::optional<Pull> pull) {
    if (pull && (!setup_ || problem_)) {
        return;
    }
    if (pull) {
        pull->period = setup_->period;
        if (exhibit_.kind != Exhibit::Kind::Run) {
            show(Exhibit::Kind::Run);
        }
        if (!playing_) {
            setPlaying(true);
        }
        if (!pull->onBody && std::ranges::count(scene().basis.staticNodes, pull->index) == 0) {
            document_.amend([&](Scene& scene) {
                std::erase(scene.basis.staticNodes, pulledNode_.value_or(-1));
                scene.basis.staticNodes.push_back(pull->index);
            });
            pulledNode_ = pull->index;
            rebuild();
        }
    }
    runner_.pull(pull);
}

void Session::select(NodeList nodes, LinkageSelection linkage) {
    selectedLinkage_ = std::move(linkage);
    selection_ = sortedUnique(std::move(nodes));
    selectedBar_.reset();
    emit selectionChanged();
}

void Session::selectBar(int bar) {
    selection_.clear();
    selectedLinkage_ = {};
    selectedBar_ = bar;
    emit selectionChanged();
}

void Session::show(Exhibit::Kind kind, Index index) {
    setSpotlight(nullptr);
    exhibit_ = {.kind = kind, .index = index};
    if (exhibit_.isShape()) {
        exhibit_.amplitude = amplitudeToShow(scene().truss(), fit_.peaks.displacement, fit_.scale);
        setPlaying(true);
    }
    runner_.show(exhibit_);
    emit exhibitChanged();
}

void Session::setSpotlight(std::shared_ptr<const Spotlight> spotlight) {
    spotlight_ = std::move(spotlight);
    emit spotlightChanged();
}

void Session::setStructure(std::shared_ptr<const Structure> structure) {
    if (structure != structure_) {
        structure_ = std::move(structure);
        diagnosis_.reset();
        setSpotlight(nullptr);
        emit diagnosisChanged();
    }
}

void Session::startFromExhibit() {
    runner_.startFromExhibit();
    show(Exhibit::Kind::Run);
    setPlaying(true);
}

}  // namespace sway
