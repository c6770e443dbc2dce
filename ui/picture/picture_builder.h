#pragma once

#include "ui/picture/captions.h"
#include "ui/picture/diagrams.h"
#include "ui/picture/earthquake.h"
#include "ui/picture/force_arrows.h"
#include "ui/picture/highlights.h"
#include "ui/picture/label_placer.h"
#include "ui/picture/linkage_layout.h"
#include "ui/picture/pick_targets.h"
#include "ui/picture/sketch.h"
#include "ui/picture/truss_layers.h"

namespace sway {

/// The choices about a picture that do not depend on what it shows.
struct PictureStyle {
    enum class Background : std::uint8_t { Graded, Flat, Transparent };

    Theme theme = Theme::Dark;
    Background background = Background::Graded;
    bool captions = true;
    std::optional<std::string> title;  ///< It replaces the model's name.
    bool isLarge = false;              ///< Its text and symbols are for a projector.
};

/// Makes the pictures of a scene, for the window and for exports alike. The parts that have not changed are
/// shared with the picture before.
class PictureBuilder {
public:
    /// Frames the model and shows it at rest, and forgets all that belonged to another.
    void setModel(const Scene& scene);
    /// Frames another edit of the same model, and moves the camera so that the picture stays as it is.
    void setFrame(const Scene& scene);
    /// Shows another edit of the same model, and keeps the framing and all the rest.
    void setBars(std::shared_ptr<const Model> model);
    /// The same, with the scene's loads and masses. They are drawn from it whenever it has no set-up yet, or
    /// can have none.
    void setScene(const Scene& scene);
    /// Marks its supports, and its mechanisms unless it is underbraced.
    void setStructure(const Structure& structure);
    void setSetup(std::shared_ptr<const Setup> setup);
    void setSnapshot(Snapshot snapshot);
    void setDisplay(const Display& display);
    void setCamera(const Camera& camera);
    void setInset(std::optional<Inset> inset) { inset_ = std::move(inset); }
    void setSketch(std::optional<Sketch> sketch) { sketch_ = std::move(sketch); }
    void setTrails(std::vector<Trail> trails) { trails_ = std::move(trails); }
    void setStyle(PictureStyle style);
    void setSize(PictureSize size);
    /// Draws only about this part of the bars. Below 1, a caption says so.
    void setShareOfBars(double share);
    void setHasShadow(bool hasShadow) { hasShadow_ = hasShadow; }
    void setSelection(NodeList nodes, std::optional<Bar> bar, LinkageSelection linkage = {});
    void setProbes(const Scene& scene);
    /// `finding` may be null. `swing`, from −1 to 1, is how far its motion has gone.
    void setMarkedFinding(std::shared_ptr<const MarkedFinding> finding, double swing);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const PictureSpace& space() const { return space_; }

    /// It follows the ground of the last picture.
    [[nodiscard]] Projection projection() const;
    [[nodiscard]] bool hasNodesOf(const Scene& scene) const {
        return model_ && model_->id == scene.modelId() && model_->truss.hasRowsOf(scene.truss());
    }

    Picture build();
    /// Chooses among the places for a card the one that hides least of the picture, and never the selection
    /// if it can. Text keeps clear of it until the selection changes. There is none if each would hide part
    /// of a small structure, or if the free-body diagram would. That is then drawn apart, `widthApart` pixels
    /// wide.
    std::optional<std::size_t> placeCard(const std::vector<TextBox>& places, int widthApart);
    /// The free-body diagram of the last picture, if it is drawn apart.
    [[nodiscard]] const std::optional<Picture>& freeBodyApart() const { return freeBodyApart_; }

    // These say where things are on the screen, with the deformation of the last picture.
    [[nodiscard]] std::vector<std::optional<ScreenPoint>> nodesOnScreen() const {
        return model_ ? nodeTargets(projection(), model_->truss, nodes_)
                      : std::vector<std::optional<ScreenPoint>>{};
    }
    [[nodiscard]] std::vector<PickTarget> bodiesOnScreen() const {
        return setup_ ? bodyTargets(projection(), space_, setup_->scene, linkage_)
                      : std::vector<PickTarget>{};
    }
    [[nodiscard]] std::vector<PickTarget> jointsOnScreen() const {
        return jointTargets(projection(), space_, linkage_);
    }
    /// There are none at all while the members are drawn straight.
    [[nodiscard]] std::vector<std::vector<PickTarget>> curvesOnScreen() const {
        return skeleton_ ? curveTargets(projection(), *skeleton_, curves_)
                         : std::vector<std::vector<PickTarget>>{};
    }

private:
    /// The finding whose motion swings in place of the run, or null.
    [[nodiscard]] const MarkedFinding* markedMechanism() const;
    /// Places the nodes, the curves and the bodies, and leaves room for what stands beside them.
    void arrange(const Snapshot& shown, const Display& display, bool isMechanism);
    void addStructure(Picture& picture, const PictureContext& context, const Snapshot& shown,
                      const Display& display, const MarkedFinding* mechanism);
    /// Takes the scene whose loads are drawn, which is the set-up's while that is current.
    void chooseScene();
    /// Whether the set-up and the snapshot are those of the model and the supports that are drawn.
    [[nodiscard]] bool resultsAreCurrent() const;
    [[nodiscard]] bool hasSupportSymbols() const;
    [[nodiscard]] bool hasNotes() const { return style_.captions && display_.captions.notes; }
    /// It is null unless the run is shown, and the ground shakes.
    [[nodiscard]] const ShownEarthquake* shownEarthquake() const;
    /// The loads, and then the reactions.
    std::array<Arrows, 2> arrowsOf(const PictureContext& context, const Display& display, bool isMechanism);
    /// The node whose free-body diagram is drawn.
    [[nodiscard]] std::optional<int> freeBodyNode() const;
    /// Adds all that lies flat on the picture, and returns the dots at the diagram's peaks.
    Layer addText(Picture& picture, const PictureContext& context, const Display& display, Captions captions,
                  const DrawnDiagram& diagram, const std::array<Arrows, 2>& arrows);
    [[nodiscard]] Captions captionsOf(const Display& display, const MarkedFinding* mechanism) const;
    [[nodiscard]] std::optional<std::array<Vec3, 2>> pullLine() const;

    std::shared_ptr<const Model> model_;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const System> system_;
    NodeList looseNodes_;  ///< They are the system's.
    std::shared_ptr<const Setup> setup_;
    Snapshot snapshot_;
    Display display_;
    Camera camera_;
    PictureStyle style_;
    PictureSize size_;
    std::optional<Inset> inset_;
    std::optional<Sketch> sketch_;
    Highlights highlights_;
    std::vector<Trail> trails_;
    bool hasShadow_ = true;
    std::optional<TextBox> card_;
    std::optional<int> widthApart_;  ///< It is set while the free-body diagram is drawn apart.
    double share_ = 1;
    double swing_ = 0;

    // These follow from the above, and are kept between pictures.
    PictureSpace space_;
    TrussLayers truss_;
    std::shared_ptr<const Scene> drawnScene_;  ///< The loads and the masses are its own.
    Loads loads_;
    Shared<Loads> placedLoads_;  ///< The snapshot's own, if they are the ones that are drawn.
    Balls balls_;
    std::optional<ShownEarthquake> earthquake_;
    Vec3 groundShift_;
    std::vector<NodeList> feet_;
    Layer ground_, supports_;
    bool groundIsStale_ = true;  ///< So are the supports.
    SharedArray<Vertex> nodes_;
    std::shared_ptr<const Skeleton> skeleton_;
    std::vector<MemberCurve> curves_;
    DiagramScale diagramScale_;
    LinkageLayout linkage_;
    double largestLoad_ = 0;
    /// The force of an arrow of full length. It only grows while the point loads stay, so that more wind
    /// looks like more.
    double largestForce_ = 0;
    LabelPlacer placer_;
    std::optional<TextBox> freeBodyPanel_;
    std::optional<Picture> freeBodyApart_;
};

}  // namespace sway
