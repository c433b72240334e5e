package nativemem.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import nativemem.Cli;
import nativemem.Synthetic;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded simulations of how blocks live give the rates of false and of missed leaks. */
class LifetimePropertiesTest {
  private static final int RUNS = 40;
  private static final int MILLIS = 60_000;
  private static final int BLOCKS = 2000;
  private static final String SITE = Synthetic.UNSAFE + "com.acme.Cache#load:7";
  private static final long NEVER = Long.MAX_VALUE;

  /** When each block is freed, given when each is born. */
  enum Life {
    STEADY_CHURN {
      @Override
      void fill(long[] born, long[] freed, Random random) {
        double mean = 5 * Math.pow(400, random.nextDouble());
        Arrays.setAll(freed, block -> born[block] + (long) (-mean * Math.log(random.nextDouble())));
      }
    },
    /** Most requests are quick, and a few take a thousand times as long. */
    HEAVY_TAILED_CHURN {
      @Override
      void fill(long[] born, long[] freed, Random random) {
        Arrays.setAll(
            freed, block -> born[block] + (long) (20 * Math.exp(1.5 * random.nextGaussian())));
      }
    },
    BATCHES {
      @Override
      void fill(long[] born, long[] freed, Random random) {
        int period = 2000 + random.nextInt(10_000);
        Arrays.setAll(born, block -> born[block] / period * period + born[block] % period / 20);
        Arrays.setAll(freed, block -> born[block] / period * period + period * 3L / 4);
      }
    },
    FIFO_CACHE {
      @Override
      void fill(long[] born, long[] freed, Random random) {
        int capacity = 20 + random.nextInt(BLOCKS / 2);
        Arrays.setAll(freed, block -> block + capacity < BLOCKS ? born[block + capacity] : NEVER);
      }
    },
    /** Keys are drawn by Zipf's law, so a few entries stay for ever and most go soon. */
    LRU_CACHE {
      @Override
      void fill(long[] born, long[] freed, Random random) {
        int capacity = 20 + random.nextInt(BLOCKS / 4);
        Map<Long, Integer> blockByKey = new LinkedHashMap<>(16, 0.75f, true);
        Arrays.fill(freed, NEVER);
        for (int block = 0; block < BLOCKS; ) {
          long key = (long) Math.pow(5.0 * capacity, random.nextDouble());
          if (blockByKey.get(key) == null) {
            blockByKey.put(key, block);
            if (blockByKey.size() > capacity) {
              freed[blockByKey.remove(blockByKey.keySet().iterator().next())] = born[block];
            }
            block++;
          }
        }
      }
    },
    COLLECTOR_BURSTS {
      @Override
      void fill(long[] born, long[] freed, Random random) {
        int period = 1000 + random.nextInt(20_000);
        Arrays.setAll(freed, block -> (born[block] / period + 1) * period);
      }
    };

    abstract void fill(long[] born, long[] freed, Random random);
  }

  @ParameterizedTest
  @EnumSource
  void noHealthyRunIsCalledALeak(Life life) {
    assertThat(leaksFound(life, 0)).isZero();
  }

  /**
   * Beside a large LRU cache, lost blocks look like its favourites for most of a short recording.
   */
  @ParameterizedTest
  @CsvSource({
    "STEADY_CHURN, 0",
    "HEAVY_TAILED_CHURN, 0",
    "FIFO_CACHE, 0",
    "COLLECTOR_BURSTS, 0",
    "BATCHES, 3",
    "LRU_CACHE, 12"
  })
  void mostRunsThatLoseOneBlockInTwentyAre(Life life, int missed) {
    assertThat(RUNS - leaksFound(life, 0.05)).isLessThanOrEqualTo(missed);
  }

  private static int leaksFound(Life life, double lostShare) {
    int found = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      Random random = new Random(7919L * seed);
      long[] born = random.longs(BLOCKS, 0, MILLIS).sorted().toArray();
      long[] freed = new long[BLOCKS];
      life.fill(born, freed, random);
      Synthetic run = new Synthetic(MILLIS);
      for (int block = 0; block < BLOCKS; block++) {
        if (random.nextDouble() < lostShare || freed[block] >= MILLIS) {
          run.keep(born[block], 65_536, SITE);
        } else {
          run.hold(born[block], freed[block], 65_536, SITE);
        }
      }
      found +=
          Cli.runWithInput(run.bytes(), "-", "--check", "--format=json", "--top=1").exitCode() == 3
              ? 1
              : 0;
    }
    return found;
  }
}
