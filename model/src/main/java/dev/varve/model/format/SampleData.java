package dev.varve.model.format;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Made-up orders and the nights on which they were loaded. The same day always gets the same. */
public final class SampleData {
  public record Customer(String name, String country) {}

  public record Item(String sku, int quantity) {}

  public record Order(
      long id,
      Customer customer,
      BigDecimal amount,
      @Nullable String coupon,
      Instant placedAt,
      String channel,
      List<Item> items) {}

  public static final List<Customer> CUSTOMERS =
      List.of(
          new Customer("Atelier Nord", "FR"),
          new Customer("Brücke & Söhne", "DE"),
          new Customer("青空商店", "JP"),
          new Customer("Kestrel Outdoor", "GB"),
          new Customer("Padaria São Luís", "PT"),
          new Customer("Lakeside Hardware", "US"),
          new Customer("Fjørd Sykkel", "NO"),
          new Customer("Molino Azul", "ES"));

  private static final Duration LOAD_HOUR = Duration.ofHours(2);
  private static final List<String> CHANNELS = List.of("web", "shop", "phone");

  private final Instant lastLoad;
  private final int days;

  /** The load of day {@code days} is the one of last night. */
  public SampleData(Instant now, int days) {
    this.lastLoad = now.minus(LOAD_HOUR).truncatedTo(ChronoUnit.DAYS).plus(LOAD_HOUR);
    this.days = days;
  }

  public Instant loadTime(int day) {
    return lastLoad.minus(Duration.ofDays(days - day));
  }

  public List<Order> orders(int day) {
    SplittableRandom random = new SplittableRandom(day);
    int count = 900 + random.nextInt(400);
    Instant start = loadTime(day - 1);
    List<Order> orders = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Item> items =
          Stream.generate(
                  () -> new Item("SKU-" + (100 + random.nextInt(900)), 1 + random.nextInt(5)))
              .limit(1 + random.nextInt(4))
              .toList();
      orders.add(
          new Order(
              100_000L + day * 2000L + i,
              CUSTOMERS.get(random.nextInt(CUSTOMERS.size())),
              BigDecimal.valueOf(500 + random.nextInt(90_000), 2),
              random.nextInt(4) == 0 ? "WELCOME10" : null,
              start.plusSeconds(86_400L * i / count),
              CHANNELS.get(random.nextInt(CHANNELS.size())),
              items));
    }
    return orders;
  }
}
