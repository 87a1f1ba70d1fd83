//! The one list of components.

/// Calls a macro with every component, as `table_name: Type,`. State hashes follow this order, so a
/// new component goes last.
#[macro_export]
macro_rules! with_components {
    ($then:ident) => {
        $then! {
            transform: Transform,
            mesh_renderer: MeshRenderer,
            sprite: Sprite,
            animation: Animation,
            camera: Camera,
            sound: Sound,
            particles: Particles,
            linear_velocity: LinearVelocity,
            angular_velocity: AngularVelocity,
            path_follower: PathFollower,
            homing: Homing,
            formation: Formation,
            screen_wrap: ScreenWrap,
            joint: Joint,
            health: Health,
            target_handler: TargetHandler,
            destructible: Destructible,
            weapon: Weapon,
            projectile: Projectile,
            pickup: Pickup,
            score: Score,
            player_control: PlayerControl,
            auto_destroy: AutoDestroy,
            timed_effect: TimedEffect,
            state_machine: StateMachine,
            script: Script,
            systems: Systems,
            text: Text,
            ship: Ship,
            health_bar: HealthBar,
            wall: Wall,
            follow: Follow,
            light: Light,
            atmosphere: Atmosphere,
            blend: Blend,
            trail: Trail,
            wreck: Wreck,
        }
    };
}
