#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

namespace inkcad {

/// Ids count up from 1 and are never reused within a line of edits.
using Id = std::uint32_t;

/// Items with an `id`, in id order. A copy shares its pages, and a change copies only one page,
/// so undo states and the worker's snapshots cost little and need no locks.
template <class Item>
class SharedTable {
 public:
  Id add(Item item) {
    item.id = ++lastId_;
    if (pageOf(item.id) == pages_.size()) pages_.push_back(std::make_shared<const Page>());
    change(item.id, [&](Page& page) { page.push_back(std::move(item)); });
    ++size_;
    return lastId_;
  }

  /// The item must be in the table.
  void replace(const Item& item) { replace(std::span(&item, 1)); }

  /// Items in a row that share a page copy it once.
  void replace(std::span<const Item> items) {
    for (auto next = items.begin(); next != items.end();) {
      change(next->id, [&, number = pageOf(next->id)](Page& page) {
        for (; next != items.end() && pageOf(next->id) == number; ++next)
          *std::ranges::lower_bound(page, next->id, {}, &Item::id) = *next;
      });
    }
  }

  void remove(Id id) {
    if (find(id) == nullptr) return;
    change(id, [&](Page& page) { page.erase(std::ranges::lower_bound(page, id, {}, &Item::id)); });
    --size_;
  }

  const Item* find(Id id) const {
    if (pageOf(id) >= pages_.size()) return nullptr;
    const Page& page = *pages_[pageOf(id)];
    // Most pages have lost nothing.
    if (const Id place = id % kPageSize; place < page.size() && page[place].id == id) return &page[place];
    const auto found = std::ranges::lower_bound(page, id, {}, &Item::id);
    return found != page.end() && found->id == id ? &*found : nullptr;
  }

  auto all() const {
    return pages_ | std::views::transform([](const auto& page) -> const Page& { return *page; }) |
           std::views::join;
  }

  size_t size() const { return size_; }
  bool operator==(const SharedTable& other) const {
    const auto samePage = [](const auto& a, const auto& b) { return a == b || *a == *b; };

    const size_t common = std::min(pages_.size(), other.pages_.size());
    const auto isEmpty = [](const auto& page) { return page->empty(); };
    return size_ == other.size_ &&
           std::equal(pages_.begin(), pages_.begin() + common, other.pages_.begin(), samePage) &&
           std::all_of(pages_.begin() + common, pages_.end(), isEmpty);
  }

 private:
  using Page = std::vector<Item>;
  static constexpr Id kPageSize = 32;

  static size_t pageOf(Id id) { return id / kPageSize; }

  template <class Change>
  void change(Id id, const Change& apply) {
    auto copy = std::make_shared<Page>(*pages_[pageOf(id)]);
    apply(*copy);
    pages_[pageOf(id)] = std::move(copy);
  }

  std::vector<std::shared_ptr<const Page>> pages_;
  Id lastId_ = 0;
  size_t size_ = 0;
};

}  // namespace inkcad
