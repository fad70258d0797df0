#include "solver/ensemble/sampling.h"

#include <algorithm>
#include <functional>

#include "solver/ensemble/draw.h"
#include "solver/kernels/catalogue.h"
#include "tests/support/support.h"

namespace spate {
namespace {

using enum DistributionKind;

/// A 50 m high breach in a 300 m crest, with every kind of distribution and constraints that bite.
BreachSpace tight_space() {
  return {.inputs = {Distribution{LogNormal, 150, 1.62}, Distribution{LogNormal, 2800, 2.4},
                     Distribution{Triangular, 1, 0, 0.5, 1.5}, Distribution{Normal, 410, 2},
                     Distribution{Uniform, 0, 0, 0.8, 1.2}},
          .breach_height = 50,
          .crest_length = 300,
          .min_erosion_rate = 40,
          .max_erosion_rate = 1000,
          .highest_lake = 413};
}

std::vector<BreachSample> drawn(const BreachSpace& space, std::size_t count, std::uint64_t seed = 1,
                                Memory memory = Memory::Host, LaunchShape shape = {}) {
  return sample_breaches(space, seed, count, memory, {}, shape).to_vector();
}

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// Kolmogorov's statistic times √n, which a true distribution keeps under 1.95 in 999 trials of 1,000.
double misfit(const Distribution& distribution, const std::function<double(double)>& cdf) {
  BreachSpace space;
  space.inputs[LakeLevel] = distribution;
  std::vector<BreachSample> samples = drawn(space, 50'000);
  std::ranges::sort(samples);
  double largest = 0;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    largest = std::max(largest, std::abs(cdf(samples[k][LakeLevel]) - (k + 0.5) / samples.size()));
  }
  return largest * std::sqrt(samples.size());
}

TEST(Philox, GivesThePublishedAnswers) {
  EXPECT_EQ(philox({0, 0, 0, 0}, 0), (RandomWords{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0'a4093822),
            (RandomWords{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(Sampling, FollowsEachDistribution) {
  EXPECT_LT(misfit({Uniform, 0, 0, 2, 6}, [](double x) { return (x - 2) / 4; }), 1.95);
  EXPECT_LT(misfit({Triangular, 1, 0, 0, 4},
                   [](double x) { return x < 1 ? x * x / 4 : 1 - (4 - x) * (4 - x) / 12; }),
            1.95);
  EXPECT_LT(misfit({Normal, 10, 3}, [](double x) { return normal_cdf((x - 10) / 3); }), 1.95);
  EXPECT_LT(misfit({LogNormal, 120, 2}, [](double x) { return normal_cdf(std::log2(x / 120)); }), 1.95);
  EXPECT_GT(misfit({Normal, 10, 3.2}, [](double x) { return normal_cdf((x - 10) / 3); }), 1.95);
}

TEST(Sampling, CutsANormalOffAtItsEnds) {
  const auto upper_half = [](double x) { return (normal_cdf(x) - 0.5) / (normal_cdf(2) - 0.5); };
  EXPECT_LT(misfit({Normal, 0, 1, 0, 2}, upper_half), 1.95);
}

TEST(Sampling, DrawsTheInputsIndependently) {
  BreachSpace space;
  space.inputs.fill({Uniform, 0, 0, 1, 2});
  double both_low = 0;
  for (const BreachSample& sample : drawn(space, 40'000)) {
    both_low += sample[Width] < 1.5f && sample[FormationTime] < 1.5f ? 1 : 0;
  }
  EXPECT_NEAR(both_low / 40'000, 0.25, 0.007);
}

TEST(Sampling, KeepsExactlyThePossibleDrawsInOrder) {
  std::vector<BreachSample> expected;
  std::uint64_t draws = 0;
  while (expected.size() < 5000) {
    const BreachSample s = draw_breach(tight_space(), 7, draws++);
    const double rate = 3600.0 * s[Width] / s[FormationTime];
    if (s[Width] + std::min<double>(s[Width], 50.0 * s[SideSlope]) <= 300 && rate >= 40 && rate <= 1000 &&
        s[LakeLevel] <= 413) {
      expected.push_back(s);
    }
  }
  EXPECT_GT(draws, 6000);
  EXPECT_EQ(drawn(tight_space(), 5000, 7), expected);
  EXPECT_NEAR(survey_rejections(tight_space(), 7).accepted, 5000.0 / draws, 0.02);
}

TEST(Sampling, DependsOnTheSeedAndNotOnTheLaunchShape) {
  const std::vector<BreachSample> usual = drawn(tight_space(), 20'000);
  set_cpu_threads(3);
  EXPECT_EQ(drawn(tight_space(), 20'000, 1, Memory::Host, {.block_size = 7, .round_size = 1001}), usual);
  set_cpu_threads(0);
  EXPECT_NE(drawn(tight_space(), 20'000, 2), usual);
}

TEST(Sampling, NamesTheConstraintThatRejectsMost) {
  BreachSpace narrow = tight_space();
  narrow.crest_length = 40;
  EXPECT_THAT([&] { drawn(narrow, max_ensemble_samples); },
              test::is_refused_with("fit the dam's 40 m crest"));
  BreachSpace slow = tight_space();
  slow.min_erosion_rate = 0;
  slow.max_erosion_rate = 2;
  EXPECT_THAT([&] { drawn(slow, 10); }, test::is_refused_with("raise ensemble.max_erosion_rate"));
  BreachSpace cut = tight_space();
  cut.inputs[LakeLevel].max = 400;
  EXPECT_THAT([&] { drawn(cut, 10); }, test::is_refused_with("min and max of ensemble.lake_level"));
}

TEST(Sampling, StopsWhenAsked) {
  EXPECT_THROW(sample_breaches(tight_space(), 1, 100, Memory::Host, [](double) { return false; }), Cancelled);
}

TEST(Distributions, CentreOnTheScenario) {
  EXPECT_EQ(describe(default_distribution(Width, 120)), "log-normal, median 120, factor 1.62");
  EXPECT_EQ(describe(default_distribution(FormationTime, 0)), "fixed at 0");
  EXPECT_EQ(describe(resolve({.kind = Normal, .spread = 2, .max = 412}, LakeLevel, 410)),
            "normal, mean 410, sd 2, up to 412");
  EXPECT_EQ(describe(resolve({.kind = LogNormal}, FormationTime, 600)), "log-normal, median 600, factor 2.4");
}

TEST(Distributions, AreRefusedByKey) {
  const auto resolving = [](DistributionSettings settings) { return [=] { resolve(settings, Width, 100); }; };
  EXPECT_THAT(resolving({.kind = Uniform, .min = 1}), test::is_refused_with("ensemble.width: give both"));
  EXPECT_THAT(resolving({.kind = Uniform, .min = 5, .max = 1}), test::is_refused_with("swap"));
  EXPECT_THAT(resolving({.kind = Uniform, .min = -5, .max = 1}), test::is_refused_with("negative"));
  EXPECT_THAT(resolving({.kind = Triangular, .min = 1, .max = 2}), test::is_refused_with("mode is 100"));
  EXPECT_THAT(resolving({.kind = Normal}), test::is_refused_with("sd"));
  EXPECT_THAT(resolving({.kind = LogNormal, .spread = 0.3}), test::is_refused_with("factor above 1"));
  EXPECT_THAT(resolving({.centre = std::nan("")}), test::is_refused_with("below 1e9"));
}

TEST(SamplingGpu, DrawsTheCpusSamplesWithAnyLaunchShape) {
  SKIP_WITHOUT_GPU();
  constexpr std::uint64_t seed = 0x1234'5678'9abc;
  const std::vector<BreachSample> expected = drawn(tight_space(), 100'000, seed);
  for (const LaunchShape shape : {LaunchShape{}, LaunchShape{32, 9973}, LaunchShape{512, 50'000}}) {
    EXPECT_EQ(drawn(tight_space(), 100'000, seed, Memory::Device, shape), expected);
  }
}

}  // namespace
}  // namespace spate
