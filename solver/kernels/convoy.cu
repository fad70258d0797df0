#include "solver/kernels/convoy.h"

#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>

#include "solver/kernels/warp.cuh"

namespace spate {
namespace {

/// Two convoys keep the card busy while either changes riders. More would only make them smaller.
constexpr int most_drivers = 2;
constexpr int steps_per_leg = 128;

struct Ticket {
  const Route& route;
  const Rider& rider;
  bool halted = false;    // written by the driver
  bool released = false;  // guarded by the station's lock
  std::exception_ptr failure;
};

void drive_leg(const std::list<Ticket*>& convoy) {
  const Route& route = convoy.front()->route;
  Riders riders{};
  int count = 0;
  for (const Ticket* ticket : convoy) riders.seat[count++] = ticket->rider;
  for (int step = 0; step < steps_per_leg; ++step) {
    route.sweep<<<dim3(route.blocks, count), dim3(warp_size, route.warps)>>>(riders);
    queue_finish(riders, count);
  }
  check_launch("step several floods together");
  for (Ticket* ticket : convoy) {
    Step step{};
    copy_rows(&step, Memory::Host, &ticket->rider.domain.control->step, Memory::Device, {sizeof step});
    ticket->halted = step.active == 0;
  }
}

class Station {
 public:
  void ride(Ticket& ticket) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(&ticket);
    while (!ticket.released) {
      std::list<Ticket*> convoy = drivers_ < most_drivers ? board(ticket.route) : std::list<Ticket*>{};
      if (convoy.empty()) {
        changed_.wait(lock);
        continue;
      }
      ++drivers_;
      lock.unlock();
      std::exception_ptr failure;
      try {
        drive_leg(convoy);
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      --drivers_;
      alight(convoy, failure);
    }
  }

 private:
  std::list<Ticket*> board(const Route& route) {
    std::list<Ticket*> convoy;
    for (auto next = waiting_.begin(); next != waiting_.end() && convoy.size() < Riders::most;) {
      const auto ticket = next++;
      if ((*ticket)->route == route) convoy.splice(convoy.end(), waiting_, ticket);
    }
    return convoy;
  }

  void alight(std::list<Ticket*>& convoy, const std::exception_ptr& failure) {
    for (Ticket* ticket : convoy) {
      ticket->failure = failure;
      ticket->released = ticket->halted || failure;
    }
    convoy.remove_if([](const Ticket* ticket) { return ticket->released; });
    waiting_.splice(waiting_.end(), convoy);
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Ticket*> waiting_;
  int drivers_ = 0;
};

}  // namespace

void ride_in_convoy(const Route& route, const Rider& rider) {
  static Station station;
  Ticket ticket{route, rider};
  station.ride(ticket);
  if (ticket.failure) std::rethrow_exception(ticket.failure);
}

}  // namespace spate
