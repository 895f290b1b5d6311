#pragma once

#include <string>

#include "assets/models/model.h"
#include "samples/modelling/finishes.h"

namespace diorama::samples {

struct Piece {
  Shape shape;
  Finish finish;
};

using Assembly = std::vector<Piece>;

/// Adds the pieces to a mesh, painted in their vertices, and any new materials to the model.
/// Pieces that shine alike share a primitive.
void add_pieces(assets::Model& model, std::vector<assets::Primitive>& mesh, const Assembly& pieces);

/// Adds a node with no parent that draws the pieces.
void add_node(assets::Model& model, const std::string& name, const Assembly& pieces);

}  // namespace diorama::samples
