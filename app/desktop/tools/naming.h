#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace spate {

/// Appends an item under the first free name of the form "Dam 1", and returns it.
template <class Item>
Item& add_named(std::vector<Item>& list, Item item, const std::string& kind) {
  int number = 0;
  do {
    item.name = kind + " " + std::to_string(++number);
  } while (std::ranges::count(list, item.name, &Item::name) > 0);
  return list.emplace_back(std::move(item));
}

}  // namespace spate
