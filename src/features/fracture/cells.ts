import { Plane, Vector3 } from "three";
import { seededRandom } from "../../scene/index.ts";
import type { FractureValues } from "./fracture.ts";
import { clip, contains, type Shell } from "./shell.ts";
import type { SourceTriangle, Whole } from "./whole.ts";

/** A thin object fills little of its box. After so many misses, a site is put on its surface. */
const MOST_TRIES = 12;

/** Each lies in the solid or on it, so that each gets a piece. */
function sitesIn(whole: Whole, { pieces, seed, clustering, focus }: FractureValues): Vector3[] {
  const random = seededRandom(seed);
  const { bounds, faces, points } = whole;
  const size = bounds.getSize(new Vector3());
  const middle = new Vector3(...focus).multiply(size).add(bounds.min);
  const onSurface = (): Vector3 => {
    const [first, second, third] = (faces[Math.floor(random() * faces.length)]?.edges ?? []).map(
      ([from]) => points[from],
    ) as [Vector3, Vector3, Vector3];
    return first.clone().lerp(second, random()).lerp(third, random());
  };
  return Array.from({ length: pieces }, () => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const site = new Vector3(random(), random(), random()).multiply(size).add(bounds.min);
      site.lerp(middle, clustering * Math.sqrt(random()));
      if (contains(whole, site)) return site;
    }
    return onSurface();
  });
}

/** Splits a solid into the parts that are nearest to each of some seeded points. */
export function cellsOf(whole: Whole, values: FractureValues): Shell<SourceTriangle>[] {
  const sites = sitesIn(whole, values);
  const grain = new Vector3(...values.grain);
  return sites.map((site) => {
    // The nearest cut away the most, which leaves little for the rest to look at.
    const others = sites
      .filter((other) => other !== site)
      .sort((one, other) => one.distanceToSquared(site) - other.distanceToSquared(site));
    const between = (other: Vector3): Plane =>
      new Plane().setFromNormalAndCoplanarPoint(
        other.clone().sub(site).divide(grain).divide(grain).normalize(),
        other.clone().lerp(site, 0.5),
      );
    return others.map(between).reduce<Shell<SourceTriangle>>(clip, whole);
  });
}
