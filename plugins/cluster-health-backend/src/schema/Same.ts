/** Boxes every field, so that an optional one that the other type lacks is a difference too. */
type Fields<T> = T extends (infer Item)[]
  ? Fields<Item>[]
  : T extends object
    ? { [Key in keyof Required<T>]: [Fields<T[Key]>] }
    : T;

/** Whether two types describe the same JSON. */
export type Same<A, B> = [Fields<A>, Fields<B>] extends [Fields<B>, Fields<A>]
  ? true
  : false;

export type Holds<Claim extends true> = Claim;
