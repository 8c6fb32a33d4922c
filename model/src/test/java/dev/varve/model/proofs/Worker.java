package dev.varve.model.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Jvm;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.OutcomeUnknownException;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.storage.Faults;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Another Varve, in a process of its own, that rolls back when it is told to. */
final class Worker implements AutoCloseable {
  private final Process process;
  private final BufferedReader answers;
  private final PrintStream orders;

  Worker() throws IOException {
    process = Jvm.start(List.of(), Worker.class);
    answers = process.inputReader(UTF_8);
    orders = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  void plan(Path table, long target) throws IOException {
    orders.println(target + " " + table);
    assertThat(answer()).isEqualTo("ready");
  }

  /** It answers as {@link #attempt} does. */
  void commitAfter(long nanos) {
    orders.println(nanos);
  }

  /** It also says "step" before each file operation. */
  void commitSlowly() {
    orders.println("slowly");
  }

  /** Null once it has ended. */
  String answer() throws IOException {
    return answers.readLine();
  }

  /** With SIGKILL. What it had said can still be read. */
  void kill() throws InterruptedException {
    process.toHandle().destroyForcibly();
    process.waitFor();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  /** "ack" and the new snapshot, "moved" or "unknown". */
  static String attempt(RollbackPlan plan, String reason) {
    try {
      return "ack " + plan.commit(new CommitOptions(reason, 0)).snapshot();
    } catch (TableMovedException e) {
      return "moved";
    } catch (OutcomeUnknownException e) {
      return "unknown";
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String order = orders.readLine(); order != null; order = orders.readLine()) {
      String[] parts = order.split(" ", 2);
      RollbackPlan plan = Rollbacks.plan(Path.of(parts[1]), Long.parseLong(parts[0]));
      System.out.println("ready");
      String delay = orders.readLine();
      boolean slowly = delay.equals("slowly");
      LockSupport.parkNanos(slowly ? 0 : Long.parseLong(delay));
      try (Faults watching =
          Faults.watching(
              (operation, file) -> {
                if (slowly) {
                  System.out.println("step");
                  LockSupport.parkNanos(300_000);
                }
              })) {
        System.out.println(attempt(plan, "worker"));
      }
    }
  }
}
