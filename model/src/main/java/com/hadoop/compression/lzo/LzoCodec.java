package com.hadoop.compression.lzo;

/** Every format's Parquet reader asks for a class of this name, and none has one. */
@SuppressWarnings("SameNameButDifferent")
public final class LzoCodec extends io.airlift.compress.lzo.LzoCodec {}
