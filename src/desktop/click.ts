export type Click = "left" | "double" | "right" | "middle";
