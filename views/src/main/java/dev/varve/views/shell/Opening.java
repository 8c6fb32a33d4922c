package dev.varve.views.shell;

import dev.varve.model.VarveException;
import dev.varve.model.api.ChoiceNeededException;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.timeline.Timeline;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Opens addresses one after the other, in the background. */
final class Opening {
  private final List<Path> allowed;
  private final BiConsumer<Timeline, Boolean> opened;
  private final Consumer<ChoiceNeededException> ask;
  private final Context context;
  private final Job job;
  private final Deque<String> waiting = new ArrayDeque<>();
  private final List<String> failures = new ArrayList<>();
  private List<String> toShow = List.of();
  private String lastInView = "";

  /**
   * @param opened gets each table, and whether it is the one to show
   */
  Opening(
      List<Path> allowed,
      BiConsumer<Timeline, Boolean> opened,
      Consumer<ChoiceNeededException> ask,
      Context context) {
    this.allowed = allowed;
    this.opened = opened;
    this.ask = ask;
    this.context = context;
    this.job = context.newJob();
  }

  Job job() {
    return job;
  }

  Stream<String> waiting() {
    return waiting.stream();
  }

  /**
   * @param inView the one to show; if empty, the first that is a table
   */
  void open(List<String> addresses, String inView) {
    lastInView = inView.isEmpty() ? lastInView : inView;
    waiting.addAll(addresses);
    toShow = addresses;
    if (!job.isRunning()) {
      failures.clear();
      next();
    }
  }

  void cancel() {
    waiting.clear();
    job.cancel();
  }

  private void next() {
    String address = waiting.peek();
    if (address != null) {
      // A frozen time can lie anywhere in the history.
      boolean recentFirst = context.viewpoint().get().asOf() == null;
      job.start(
          progress -> new Timeline(context.catalogs().open(address, allowed, recentFirst)),
          this::take,
          this::failed);
    }
  }

  private void take(Timeline timeline) {
    boolean isFirstAskedFor = toShow.contains(waiting.remove());
    toShow = isFirstAskedFor ? List.of() : toShow;
    opened.accept(
        timeline, isFirstAskedFor || timeline.table().info().address().equals(lastInView));
    lastInView = waiting.isEmpty() ? "" : lastInView;
    next();
  }

  private void failed(VarveException failure) {
    waiting.poll();
    if (failure instanceof ChoiceNeededException question) {
      ask.accept(question);
    } else {
      failures.add(failure.problem());
      context.report(new VarveException(String.join("\n", failures), failure.remedy(), failure));
    }
    next();
  }
}
