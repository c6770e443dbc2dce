#pragma once

#include "ui/session/drawing_mode.h"
#include "ui/session/file_loader.h"
#include "ui/session/playback.h"
#include "ui/session/selection.h"
#include "ui/session/welder.h"

namespace sway {

/// Owns the parts of a window's state and connects them. Data flows one way, from the document through the
/// analysis queue and the playback to the view, and only what the user does changes the document. All the
/// parts live on the GUI thread, and none of them ever waits.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Scene& scene() const { return document_.scene(); }
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] DrawingMode& drawing() { return drawing_; }
    [[nodiscard]] AnalysisQueue& analyses() { return analyses_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] FileLoader& loader() { return loader_; }
    [[nodiscard]] Welder& welder() { return welder_; }
    /// It runs the long calculations that the user asks for, such as a convergence study.
    [[nodiscard]] BackgroundTask& studies() { return studies_; }
    [[nodiscard]] bool isBusy() const {
        return loader_.isBusy() || studies_.isBusy() || analyses_.isBusy() || welder_.isBusy();
    }

    /// A user's edit; see Document::edit. It starts from the loads in force, and unless it changes only the
    /// view it writes them out, so that a wind which was sized for this structure keeps its size.
    void edit(const QString& label, const Document::Change& change, bool gradual = false);
    /// An edit by a drawing tool, which puts the model on a grid. If `change` throws InputError, the user is
    /// told and nothing changes. With `fit`, the automatic scales suit the result. Returns whether it was
    /// made.
    bool draw(const QString& label, const Document::Change& change, bool fit = true);
    /// The edits of one drag of a node share a step of undo, and are analysed the quick way.
    void setDragging(bool dragging);
    void setGeometry(Geometry geometry);
    /// Breaks a member in the run. Only a nonlinear run can lose one, so the geometry becomes that first.
    void breakMember(int bar);
    /// Chooses the scale, the colour range and the speed anew, for what is shown now.
    void refit() { refitFor(playback_.presentMotion()); }
    void refitFor(const PresentMotion& motion);
    /// Stops all background work, and takes back the edits that are not playing yet.
    void cancel();

Q_SIGNALS:
    /// Another model has been opened. It follows modelChanged().
    void modelOpened();
    /// Another model has been opened, or nodes were added or removed, and all the parts know of it.
    void modelChanged();
    /// Any part of the window may emit this, to tell the user something in passing.
    void remarked(const QString& message);
    /// The user has asked for the scales to be fitted.
    void refitted();
    void busyChanged();
    void progressed(const QString& activity, double fraction);

private:
    void passOnEdit();

    Document document_;
    Scene previous_;  ///< The parts last heard of this scene.
    Selection selection_;
    DrawingMode drawing_;
    AnalysisQueue analyses_{document_};
    Playback playback_{document_, analyses_};
    FileLoader loader_{document_};
    Welder welder_{document_, analyses_};
    BackgroundTask studies_;
    std::vector<std::int64_t> dueToBreak_;  ///< These members wait for the analysis.
};

}  // namespace sway
