package dev.varve.model.net;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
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

  public static <T> List<T> filter(List<T> items, Predicate<T> test) {
    List<Boolean> answers = map(items, test::test);
    return IntStream.range(0, items.size()).filter(answers::get).mapToObj(items::get).toList();
  }

  /** Keeps the order. The first failure ends it. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (items.size() < 2) {
      return items.stream().map(work).toList();
    }
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<CompletableFuture<R>> answers =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
              .toList();
      return answers.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdownNow();
    }
  }
}
