package dev.varve.model.net;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Many small requests at once, since each spends its time waiting. */
public final class Concurrently {
  private static final int THREADS = 16;

  private Concurrently() {}

  public static <T> void forEach(List<T> items, Consumer<T> action) {
    filter(
        items,
        item -> {
          action.accept(item);
          return true;
        });
  }

  /** Keeps the order. The first failure ends it. */
  public static <T> List<T> filter(List<T> items, Predicate<T> test) {
    if (items.size() < 2) {
      return items.stream().filter(test).toList();
    }
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<CompletableFuture<Boolean>> answers =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> test.test(item), threads))
              .toList();
      return IntStream.range(0, items.size())
          .filter(i -> answers.get(i).join())
          .mapToObj(items::get)
          .toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdownNow();
    }
  }
}
