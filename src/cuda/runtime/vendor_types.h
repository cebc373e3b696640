/* The layouts of the vendor's structures. A test holds them against the real ones. */
#pragma once

typedef struct lam_pool_properties {
    int allocation_type, handle_types, location_type, device;
    void *unused[9];
} lam_pool_properties;

typedef struct lam_launch_attribute {
    int id, padding, value, unused[15];
} lam_launch_attribute;

typedef struct lam_launch_config {
    unsigned grid[3], block[3], shared_bytes;
    void *stream;
    lam_launch_attribute *attributes;
    unsigned attribute_count;
} lam_launch_config;

typedef struct __attribute__((aligned(64))) lam_tensor_map {
    unsigned long long unused[16];
} lam_tensor_map;

typedef struct lam_lt_choice {
    unsigned long long algorithm[8], workspace_bytes;
    int unused[6];
} lam_lt_choice;
