import type { Schema, ValuesOf } from "../../document/index.ts";
import type { AudioListener, AudioSource, AudioSource2D } from "../../features/audio/schema.ts";
import type { Camera } from "../../features/cameras/schema.ts";
import type { Camera2D } from "../../features/cameras-2d/schema.ts";
import type { Environment } from "../../features/environment/schema.ts";
import type { DirectionalLight, PointLight, SpotLight } from "../../features/lights/schema.ts";
import type { PointLight2D } from "../../features/lights-2d/schema.ts";
import type { Collider, Collider2D, Joint, RigidBody } from "../../features/physics/schema.ts";
import type { Shape } from "../../features/shapes/schema.ts";
import type { Sprite } from "../../features/sprites/schema.ts";
import type { Text, Text2D } from "../../features/text/schema.ts";

type FieldsOf<S extends Schema> = { -readonly [K in keyof S["fields"]]: ValuesOf<S["fields"]>[K] };

/** The fields of components, by name. A game may add its own by merging into this interface. */
export interface Components {
  AudioListener: FieldsOf<typeof AudioListener>;
  AudioSource: FieldsOf<typeof AudioSource>;
  AudioSource2D: FieldsOf<typeof AudioSource2D>;
  Camera: FieldsOf<typeof Camera>;
  Camera2D: FieldsOf<typeof Camera2D>;
  Collider: FieldsOf<typeof Collider>;
  Collider2D: FieldsOf<typeof Collider2D>;
  DirectionalLight: FieldsOf<typeof DirectionalLight>;
  Environment: FieldsOf<typeof Environment>;
  Joint: FieldsOf<typeof Joint>;
  PointLight: FieldsOf<typeof PointLight>;
  PointLight2D: FieldsOf<typeof PointLight2D>;
  RigidBody: FieldsOf<typeof RigidBody>;
  Shape: FieldsOf<typeof Shape>;
  SpotLight: FieldsOf<typeof SpotLight>;
  Sprite: FieldsOf<typeof Sprite>;
  Text: FieldsOf<typeof Text>;
  Text2D: FieldsOf<typeof Text2D>;
}

/** Of a component that is given by its definition or by its name. */
export type ComponentFields<C extends Schema | string> = C extends Schema
  ? FieldsOf<C>
  : C extends keyof Components
    ? Components[C]
    : Record<string, unknown>;
