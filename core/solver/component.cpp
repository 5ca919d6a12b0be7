#include "core/solver/component.h"

#include <unordered_map>
#include <unordered_set>

namespace inkcad {
namespace {

class Links {
 public:
  explicit Links(const Sketch& sketch) {
    for (const Constraint& constraint : sketch.constraints()) {
      for (const Ref ref : constraint.refs) {
        if (ref.primitive == kOrigin || constraint.driven) continue;
        const Id from = root(ref.primitive);
        parent_[from] = root(constraint);
      }
    }
  }

  Id root(Id id) {
    while (parent_.size() <= id) parent_.push_back(static_cast<Id>(parent_.size()));
    while (parent_[id] != id) id = parent_[id] = parent_[parent_[id]];
    return id;
  }

  Id root(const Constraint& constraint) { return root(std::ranges::max(constraint.refs).primitive); }

 private:
  std::vector<Id> parent_;
};

}  // namespace

std::vector<Component> componentsOf(const Sketch& sketch) {
  Links links(sketch);
  std::vector<Component> components;
  std::unordered_map<Id, size_t> placeOf;
  const auto componentAt = [&](Id root) -> Component& {
    const auto [place, isNew] = placeOf.emplace(root, components.size());
    return isNew ? components.emplace_back() : components[place->second];
  };
  for (const Primitive& primitive : sketch.primitives()) {
    componentAt(links.root(primitive.id)).mobiles.push_back({primitive.id});
  }
  for (const Constraint& constraint : sketch.constraints()) {
    if (!constraint.driven) componentAt(links.root(constraint)).constraints.push_back(constraint);
  }
  return components;
}

std::vector<Ref> operandsOf(std::span<const Constraint> constraints) {
  std::vector<Ref> refs;
  for (const Constraint& c : constraints) refs.insert(refs.end(), c.refs.begin(), c.refs.end());
  return refs;
}

Component componentAround(const Sketch& sketch, std::span<const Ref> refs) {
  Links links(sketch);
  std::unordered_set<Id> roots;
  for (const Ref ref : refs) roots.insert(links.root(ref.primitive));
  Component component;
  for (const Primitive& primitive : sketch.primitives()) {
    if (roots.contains(links.root(primitive.id))) component.mobiles.push_back({primitive.id});
  }
  for (const Constraint& constraint : sketch.constraints()) {
    if (!constraint.driven && roots.contains(links.root(constraint)))
      component.constraints.push_back(constraint);
  }
  return component;
}

Sketch withShapesOf(Sketch sketch, const Sketch& moved, const Component& component) {
  std::vector<Primitive> taken;
  for (const Mobile& mobile : component.mobiles) taken.push_back(*moved.findPrimitive(mobile.id));
  sketch.setShapes(std::move(taken));
  return sketch;
}

}  // namespace inkcad
