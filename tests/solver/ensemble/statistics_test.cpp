#include "solver/ensemble/statistics.h"

#include <algorithm>
#include <numeric>

#include "solver/ensemble/members.h"
#include "solver/ensemble/sampling.h"
#include "tests/support/support.h"

namespace spate {
namespace {

/// Width, formation time and roughness are uniform on 0 to 1; the peak is 2·width − time + 1.
struct LinearSamples {
  explicit LinearSamples(std::size_t count) {
    BreachSpace space;
    for (const Input input : {Width, FormationTime, Roughness}) {
      space.inputs[input] = {DistributionKind::Uniform, 0, 0, 0, 1};
    }
    samples = sample_breaches(space, 1, count, Memory::Host).to_vector();
    for (const BreachSample& sample : samples) peaks.push_back(2 * sample[Width] - sample[FormationTime] + 1);
    ranked = rank_peaks(peaks);
  }

  std::vector<BreachSample> samples;
  std::vector<float> peaks;
  std::vector<RankedPeak> ranked;
};

TEST(Exceedance, ReadsOffTheRankedPeaks) {
  std::vector<float> peaks(10'001);
  std::iota(peaks.rbegin(), peaks.rend(), 0.0f);
  const std::vector<Exceedance> curve = exceedance_curve(rank_peaks(peaks));
  ASSERT_EQ(curve.size(), 103);
  for (const Exceedance& point : curve) EXPECT_NEAR(point.peak, 10'000 * (1 - point.probability), 1e-6);
  EXPECT_TRUE(std::ranges::is_sorted(curve, {}, &Exceedance::peak));
}

TEST(Ranking, FindsEachInputsShareOfTheVariance) {
  const LinearSamples linear(100'000);
  const std::vector<Influence> ranking = rank_inputs(linear.samples, linear.peaks);
  ASSERT_EQ(ranking.size(), 3);
  EXPECT_EQ(ranking[0].input, Width);
  EXPECT_NEAR(ranking[0].variance_share, 0.8, 0.01);
  EXPECT_EQ(ranking[1].input, FormationTime);
  EXPECT_NEAR(ranking[1].variance_share, 0.2, 0.01);
  EXPECT_NEAR(ranking[1].correlation, -std::sqrt(0.2), 0.01);
  EXPECT_NEAR(ranking[2].variance_share, 0, 0.005);
}

TEST(Members, StandForEverySampleOnce) {
  for (const auto& [samples, count] : {std::pair{1, 1}, {7, 7}, {8, 7}, {5000, 1}, {5000, 300}}) {
    const LinearSamples linear(samples);
    const std::vector<Member> members = pick_members(linear.samples, linear.ranked, count);
    ASSERT_EQ(members.size(), count);
    std::size_t below = 0;
    for (const Member& member : members) {
      ASSERT_GT(member.weight, 0);
      EXPECT_GE(member.routed_peak, linear.ranked[below].peak);
      below += member.weight;
      EXPECT_LE(member.routed_peak, linear.ranked[below - 1].peak);
    }
    EXPECT_EQ(below, samples);
  }
}

TEST(Members, ReachTheTailsAndKeepTheMeans) {
  const LinearSamples linear(100'000);
  const std::vector<Member> members = pick_members(linear.samples, linear.ranked, 50);
  EXPECT_GT(members.back().routed_peak, linear.ranked[99'800].peak);
  double peak = 0;
  double roughness = 0;
  for (const Member& member : members) {
    peak += member.routed_peak * member.weight / 1e5;
    roughness += member.inputs[Roughness] * member.weight / 1e5;
  }
  EXPECT_NEAR(peak, 1.5, 0.01);
  EXPECT_NEAR(roughness, 0.5, 0.02);  // 50 picked at random would miss by 0.045
}

TEST(Members, RunInAnOrderThatSpansThemFromTheStart) {
  std::vector<int> order = running_order(100);
  EXPECT_GT(std::ranges::max(std::span(order).last(5)) - std::ranges::min(std::span(order).last(5)), 60);
  std::ranges::sort(order);
  EXPECT_EQ(std::ranges::adjacent_find(order), order.end());
}

}  // namespace
}  // namespace spate
