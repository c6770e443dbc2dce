#pragma once

#include <string>
#include <vector>

#include "core/model/model.h"

namespace sway {

struct Example {
    std::string name;
    std::string title;
    Model (*generate)(double detail);
};

const std::vector<Example>& examples();
std::vector<std::string> exampleNames();

/// `detail` multiplies the number of bays in a model's lattices. Throws InputError for an unknown name.
Model makeExample(const std::string& name, double detail = 1);

/// The tower is 300 m high on a 125 m base. It has 7,300 t of iron, and carries 2,600 t on its platforms.
Model makeEiffelTower(double detail);

/// A plane truss of eight nodes in the shape of the letter A.
Model makeAFrame();
/// A through bridge of 72 m with a curved top chord, on a pin and a roller, with a concrete deck.
Model makeBridge(double detail);
/// A lamella dome, 40 m across, with a glass skin.
Model makeDome(double detail);
/// The same on a sphere of any radius. `opening` is the angle from the crown to the rim, in degrees.
Model makeLamellaDome(int rings, double radius, double opening);
/// A plane steel frame of five storeys and three bays, with rigid joints, on ground that shakes.
Model makeStoreyFrame(double detail);
/// The same with any sizes. Its nodes are numbered floor by floor, and its one group has the floors' beams.
Model makeRegularFrame(int storeys, int bays, double bayWidth, double storeyHeight);
/// A tied arch of 36 m, of beams with rods for hangers, under the steps of a crowd.
Model makeFootbridge(double detail);
/// A triangular lattice mast of 60 m, with three levels of three prestressed guys.
Model makeGuyedMast(double detail);

/// A plane bridge with a main span of 100 m, whose deck hangs from two pylons by fans of stays, under a
/// truck.
Model makeCableStayedBridge(double detail);

/// A lattice pylon of 48 m with three pairs of arms, which carry the cables' mass.
Model makePylon(double detail);

}  // namespace sway
